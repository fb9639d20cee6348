package io.benday.ir;

/**
 * The text form of a graph: deterministic, and read back without loss. It has one statement a line.
 *
 * <pre>{@code
 * format 1                                # the version of this form; optional
 * graph "example"
 * pipelined                               # its stages run as a pipeline
 * input x: float32[batch,?,3]             # [*] is an unknown rank, and ? an unknown type
 * input gain: float32[] = [1.0]           # with a default
 * constant c: int64[2] = [1, -1]          # likewise variable and state; capture has no data
 * opset 13                                # for the ai.onnx nodes that follow; 21 at first
 * a, b = Split(x, _, c) axis=1            # _ is an input that is left out
 * d: float32[3] = com.example::Cube@1(a)  # a result's type is optional
 * e = Op(d) s="text" f=0.5 i=[1,0] none=floats[] t=float32[1]{2.0} k=type(bool[])
 * f = Relu(e) @name="last" @role=backward @ipu=0 @stage=1 @priority=2.0
 * h = Exp(f) @recomputation=checkpoint @prefer=[ExpInplace=20.0] @exclude=[FuseGelu]
 * i = Exp(h) @inplace=ExpInplace(0) @prunable=false  # the number is the overwritten input's
 * g = If(b) @captures=[f] then_branch=graph {
 *   capture f: ?
 *   output f
 * }
 * () = Log(g)                             # no results
 * order d before f                        # a node is named by a result, or by its number from 0
 * tie h before i                          # in order, and as close as can be
 * output g
 * output "odd name": float32[3] = d       # with a declared type, and a value of another name
 * update w = f
 * }</pre>
 */
public final class GraphText {
  static final int FORMAT = 1;

  private static final long ELEMENTS_SUMMARISED = 16;

  private GraphText() {}

  /**
   * Reads a graph. Results have the types that the text gives them: nothing is inferred.
   *
   * @throws io.benday.error.InvalidModelException with the line and column of the first fault
   */
  public static Graph parse(String text) {
    return GraphParser.parse(text);
  }

  /** Prints all of a graph, with its nodes in schedule order. */
  public static String print(Graph graph) {
    return GraphPrinter.print(graph, Long.MAX_VALUE);
  }

  /** Prints a graph for people to read: {@code ...} stands for the data of large tensors. */
  public static String summarise(Graph graph) {
    return GraphPrinter.print(graph, ELEMENTS_SUMMARISED);
  }
}
