package io.benday.devices.cpu.formula;

import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Term;
import io.benday.devices.cpu.loops.Term.Apply;
import io.benday.devices.cpu.loops.Term.Input;
import io.benday.devices.cpu.loops.Term.Literal;
import io.benday.devices.cpu.loops.Term.Select;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.ops.FusedElementwise;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A straight-line program of {@link Primitive}s. Its terms are numbered in the order in which they
 * were added, and each reads only earlier ones.
 */
public final class Formula {
  private final List<Term> terms = new ArrayList<>();
  private final List<Integer> results = new ArrayList<>();

  private final Map<Term, Integer> numbers = new HashMap<>();

  private Formula() {}

  /** Returns the program for a fused node, or for a single one that {@link Spellings} knows. */
  public static Formula of(Node node) {
    Formula formula = new Formula();
    if (node.is(CpuOps.ELEMENTWISE) || node.is(CpuOps.REDUCTION)) {
      Graph body = node.attributes().getGraph(FusedElementwise.BODY);
      formula.spell(
          body.inputs(), body.nodes(), body.outputs().stream().map(Graph.Output::value).toList());
    } else {
      formula.spell(node.inputs(), List.of(node), node.outputs());
    }
    return formula;
  }

  /** Returns the program whose result is a node's first input as it stands. */
  public static Formula identity() {
    Formula formula = new Formula();
    formula.results.add(formula.add(new Input(0)));
    return formula;
  }

  private void spell(
      List<? extends @Nullable Value> inputs, List<Node> nodes, List<Value> outputs) {
    Map<Value, Integer> termOf = new HashMap<>();
    Map<@Nullable Value, Integer> positions = new HashMap<>();
    for (int index = 0; index < inputs.size(); index++) {
      positions.putIfAbsent(inputs.get(index), index);
    }
    Function<Value, Integer> lookUp =
        value ->
            termOf.computeIfAbsent(
                value,
                _ -> {
                  OptionalDouble scalar = Spellings.scalar(value);
                  return scalar.isPresent()
                      ? literal(scalar.getAsDouble())
                      : add(new Input(Objects.requireNonNull(positions.get(value))));
                });
    for (Node node : nodes) {
      termOf.put(
          node.output(0), Spellings.spell(this, node, index -> lookUp.apply(node.input(index))));
    }
    for (Value output : outputs) {
      int term = lookUp.apply(output);
      // Each result needs a step of its own, which writes it straight to its place.
      boolean computed = !terms.get(term).reads().isEmpty() && !results.contains(term);
      if (!computed) {
        terms.add(new Apply(Primitive.MUL, term, literal(1)));
      }
      results.add(computed ? term : terms.size() - 1);
    }
  }

  /** Returns whether no step reads an input after the one that writes an output. */
  public boolean hasFinishedWith(int input, int output) {
    int term = terms.indexOf(new Input(input));
    return terms.stream()
        .skip(results.get(output) + 1L)
        .noneMatch(later -> later.reads().contains(term));
  }

  List<Term> terms() {
    return terms;
  }

  /** Returns the term for each of the node's outputs. */
  List<Integer> results() {
    return results;
  }

  int literal(double value) {
    return add(new Literal((float) value));
  }

  int apply(Primitive function, int x) {
    return apply(function, x, x);
  }

  int apply(Primitive function, int x, int y) {
    return add(new Apply(function, x, y));
  }

  int select(int flag, int x, int y) {
    return add(new Select(flag, x, y));
  }

  private int add(Term term) {
    return numbers.computeIfAbsent(
        term,
        _ -> {
          terms.add(term);
          return terms.size() - 1;
        });
  }
}
