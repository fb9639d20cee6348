package io.benday.session;

import io.benday.ir.Node;
import io.benday.session.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Where the time of one run went. */
public final class Profile {
  /**
   * The time of one node of the compiled graph.
   *
   * @param name the node's name or, if it has none, that of its first output
   * @param op the op's name, with its domain unless it is a standard op
   * @param kernel the code that ran it: {@code plain} for the op's own plain kernel
   */
  public record NodeTime(String name, String op, String kernel, long nanos) {}

  private final List<NodeTime> nodes;
  private final Outputs outputs;

  private Profile(List<NodeTime> nodes, Outputs outputs) {
    this.nodes = List.copyOf(nodes);
    this.outputs = outputs;
  }

  static Profile of(Function<Run.Recorder, Outputs> run) {
    List<NodeTime> nodes = new ArrayList<>();
    Outputs outputs =
        run.apply(
            (node, kernel, nanos) ->
                nodes.add(new NodeTime(nameOf(node), node.op().qualifiedName(), kernel, nanos)));
    return new Profile(nodes, outputs);
  }

  private static String nameOf(Node node) {
    return node.name().isEmpty() && !node.outputs().isEmpty() ? node.output(0).name() : node.name();
  }

  /** Returns the nodes in the order in which they ran. */
  public List<NodeTime> nodes() {
    return nodes;
  }

  /** Returns the sum of the nodes' times. */
  public long totalNanos() {
    return nodes.stream().mapToLong(NodeTime::nanos).sum();
  }

  public Outputs outputs() {
    return outputs;
  }
}
