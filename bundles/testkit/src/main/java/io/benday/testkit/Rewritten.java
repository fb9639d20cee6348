package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A graph before and after a pass, and the checks that compare the two. */
public final class Rewritten {
  private static final long SEED = 1;
  private static final long OPEN_DIMENSION = 5;

  private final OpCatalog ops;
  private final Graph before;
  private final Graph after;
  private final List<String> reasonsDeclined;

  Rewritten(OpCatalog ops, Graph before, Graph after, List<String> reasonsDeclined) {
    this.ops = ops;
    this.before = before;
    this.after = after;
    this.reasonsDeclined = reasonsDeclined;
  }

  /** Returns the graph as the pass left it. */
  public Graph graph() {
    return after;
  }

  /**
   * Checks the nodes, outputs and updates, and the constants that they read. The names of results,
   * constants and nodes do not count, nor does the order of statements. The text may leave out the
   * declarations of the original graph's sources, and any output that keeps its value's name.
   */
  public Rewritten rewritesTo(String expectedText) {
    Graph expected = ExpectedGraph.parse(expectedText, before);
    ops.inferTypes(expected);
    Graph actual = after.copy();
    for (Value constant : actual.sources(Value.Kind.CONSTANT)) {
      boolean wasIdle = before.findValue(constant.name()).filter(old -> !old.isUsed()).isPresent();
      if (wasIdle && !constant.isUsed()) {
        actual.remove(constant);
      }
    }
    requireEqual(CanonicalText.of(actual), CanonicalText.of(expected));
    return this;
  }

  /** Checks that the pass has left the graph exactly as it was. */
  public Rewritten changesNothing() {
    requireEqual(GraphText.print(after), GraphText.print(before));
    return this;
  }

  /** Checks that a pattern matched, but changed nothing, for a reason that has this text. */
  public Rewritten declines(String reason) {
    if (changesNothing().reasonsDeclined.stream().noneMatch(given -> given.contains(reason))) {
      throw new AssertionError("expected the reason '" + reason + "', but got " + reasonsDeclined);
    }
    return this;
  }

  /** Runs both graphs on seeded random inputs, and compares their outputs and updates. */
  public Rewritten andComputesTheSameValues() {
    return andComputesTheSameValues(Map.of());
  }

  /** Runs both graphs on these inputs, and on seeded random ones for the rest. */
  public Rewritten andComputesTheSameValues(Map<String, Tensor> inputs) {
    Map<String, Tensor> fed = new HashMap<>(inputs);
    Random random = new Random(SEED);
    before.inputs().forEach(input -> fed.computeIfAbsent(input.name(), _ -> sample(input, random)));
    Closeness.require("the rewritten graph", evaluate(after, fed), evaluate(before, fed));
    return this;
  }

  private List<Datum> evaluate(Graph graph, Map<String, Tensor> fed) {
    Map<Value, Datum> sources = new HashMap<>();
    fed.forEach((name, data) -> sources.put(graph.value(name), data));
    List<Value> wanted = new ArrayList<>();
    graph.outputs().forEach(output -> wanted.add(output.value()));
    graph.updates().forEach(update -> wanted.add(update.value()));
    return new Evaluator(ops).evaluate(Scheduler.schedule(graph), sources, wanted);
  }

  /** Integers are 0 or 1, which index nearly anything. */
  private static Tensor sample(Value input, Random random) {
    if (!(input.type() instanceof TensorType type && type.shape().isRanked())) {
      throw new IllegalArgumentException("give data for " + input + ", whose rank is unknown");
    }
    long[] dims =
        Arrays.stream(type.shape().dimsOrUnknown())
            .map(dim -> dim == Shape.UNKNOWN ? OPEN_DIMENSION : dim)
            .toArray();
    Tensor sample = Tensor.zeros(type.withShape(Shape.of(dims)));
    boolean floating = type.dataType().isFloating();
    sample.mapFrom(sample, _ -> floating ? random.nextDouble(-2, 2) : random.nextInt(2));
    return sample;
  }

  private void requireEqual(String actual, String expected) {
    if (!actual.equals(expected)) {
      String reasons = reasonsDeclined.isEmpty() ? "" : "after declining: " + reasonsDeclined;
      throw new AssertionError("expected\n" + expected + "but got\n" + actual + reasons);
    }
  }
}
