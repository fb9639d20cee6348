package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.OpCatalog;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A graph before and after a pass, and the checks that compare the two. */
public final class Rewritten {
  private static final long SEED = 1;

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
    Map<String, Tensor> fed = new Samples(before, inputs).draw(new Random(SEED));
    List<String> expectedNames = resultNames(before);
    List<String> actualNames = resultNames(after);
    if (expectedNames.isEmpty()) {
      throw new IllegalArgumentException("the graph has nothing to compare; add 'output NAME'");
    }
    if (actualNames.size() != expectedNames.size()) {
      throw new AssertionError(
          "the rewritten graph gives %s, not %s".formatted(actualNames, expectedNames));
    }
    List<Datum> expected = evaluate(before, fed);
    List<Datum> actual = evaluate(after, fed);
    try {
      for (int index = 0; index < expected.size(); index++) {
        String what = "the rewritten graph's " + actualNames.get(index);
        Closeness.require(what, actual.get(index), expected.get(index));
      }
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + "\nfrom\n" + GraphText.summarise(after), e);
    }
    return this;
  }

  private static List<String> resultNames(Graph graph) {
    return Stream.concat(
            graph.outputs().stream().map(output -> "output '" + output.name() + "'"),
            graph.updates().stream().map(update -> "update of '" + update.target().name() + "'"))
        .toList();
  }

  private List<Datum> evaluate(Graph graph, Map<String, Tensor> fed) {
    Map<Value, Datum> sources = new HashMap<>();
    fed.forEach((name, data) -> sources.put(graph.value(name), data));
    List<Value> wanted = new ArrayList<>();
    graph.outputs().forEach(output -> wanted.add(output.value()));
    graph.updates().forEach(update -> wanted.add(update.value()));
    return new Evaluator(ops).evaluate(Scheduler.quickSchedule(graph), sources, wanted);
  }

  private void requireEqual(String actual, String expected) {
    if (!actual.equals(expected)) {
      throw new AssertionError(
          "the graph is not as expected%s\n%s%s\nexpected\n%sbut got\n%s"
              .formatted(
                  likelyCause(),
                  linesOnlyIn(expected, actual, "missing:    "),
                  linesOnlyIn(actual, expected, "unexpected: "),
                  expected,
                  actual));
    }
  }

  private String likelyCause() {
    if (!reasonsDeclined.isEmpty()) {
      return ", after declining: " + reasonsDeclined;
    }
    return GraphText.print(after).equals(GraphText.print(before))
        ? ": nothing changed. A pattern matches only the ops that its isWrittenFor() accepts"
        : "";
  }

  private static String linesOnlyIn(String text, String other, String label) {
    Set<String> shared = other.lines().collect(Collectors.toSet());
    return text.lines()
        .filter(line -> !shared.contains(line))
        .map(line -> label + line + "\n")
        .collect(Collectors.joining());
  }
}
