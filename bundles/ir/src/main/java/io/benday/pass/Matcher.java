package io.benday.pass;

import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Describes a value by how it is computed. Matchers are immutable and told apart by identity: one
 * that appears twice in a pattern must bind the same value both times. The search backtracks
 * through alternatives and input orders until the pattern accepts a match.
 */
public final class Matcher {
  /** The relative error allowed by {@link #near}: exporters write constants to five digits. */
  private static final double NEARNESS = 1e-4;

  private sealed interface Form {}

  private record Leaf() implements Form {}

  private record Choice(List<Matcher> alternatives) implements Form {}

  /** One of the ops, whose first inputs fit one of the orders. */
  private record Op(List<OpId> ops, List<List<Matcher>> orders) implements Form {}

  private final Form form;
  private final Predicate<Value> condition;

  private Matcher(Form form, Predicate<Value> condition) {
    this.form = form;
    this.condition = condition;
  }

  /** Matches any value. */
  public static Matcher any() {
    return new Matcher(new Leaf(), _ -> true);
  }

  /** Matches a constant. A variable is none. */
  public static Matcher constant() {
    return any().where(value -> value.constant().isPresent());
  }

  /**
   * Matches a numeric constant of one element. It may be of any rank, and so may add axes to what
   * it is broadcast against.
   */
  public static Matcher scalar() {
    return any()
        .where(
            value ->
                value
                    .constant()
                    .filter(data -> data.size() == 1 && data.dataType().isNumeric())
                    .isPresent());
  }

  /** Matches a {@link #scalar} that is exactly the number. */
  public static Matcher exactly(double number) {
    return scalar().where(value -> value.constant().orElseThrow().getDouble(0) == number);
  }

  /** Matches a {@link #scalar} that is the number, to five digits or its float type's precision. */
  public static Matcher near(double number) {
    return scalar().where(value -> isNear(value.constant().orElseThrow(), number));
  }

  /** Matches the first output of a standard ONNX node of any of these types. */
  public static Matcher op(String... onnxTypes) {
    return anyOp(Arrays.stream(onnxTypes).map(OpId::onnx).toList());
  }

  /** Matches the first output of a node of this op, at whatever version. */
  public static Matcher op(OpId op) {
    return anyOp(List.of(op));
  }

  /** Matches what any of the alternatives does, trying them in order. */
  public static Matcher oneOf(Matcher... alternatives) {
    return new Matcher(new Choice(List.of(alternatives)), _ -> true);
  }

  /** Returns a matcher of this op whose first inputs match these. Later inputs are free. */
  public Matcher fedBy(Matcher... inputs) {
    return withOrders(List.of(List.of(inputs)));
  }

  /** Returns a matcher of this commutative op, whose two inputs match these in either order. */
  public Matcher fedByInAnyOrder(Matcher one, Matcher other) {
    return withOrders(List.of(List.of(one, other), List.of(other, one)));
  }

  /** Returns a matcher that also tests the value. What is not yet known fails the test. */
  public Matcher where(Predicate<Value> test) {
    return new Matcher(form, condition.and(test));
  }

  /** Returns the types of the ops that a match can have at its root. */
  Set<String> rootTypes() {
    return switch (form) {
      case Leaf _ -> throw new IllegalArgumentException("a pattern's root must match an op");
      case Op op -> op.ops.stream().map(OpId::type).collect(Collectors.toSet());
      case Choice choice ->
          choice.alternatives.stream()
              .flatMap(alternative -> alternative.rootTypes().stream())
              .collect(Collectors.toSet());
    };
  }

  boolean bindsNode() {
    return form instanceof Op;
  }

  /** Tries each way to bind the value, until the rest of the search succeeds with one. */
  boolean search(Value value, Match match, BooleanSupplier rest) {
    if (match.has(this)) {
      return match.value(this).equals(value) && rest.getAsBoolean();
    }
    return fits(value, match)
        && match.withBinding(this, value, () -> searchParts(value, match, rest));
  }

  private boolean fits(Value value, Match match) {
    if (form instanceof Op op) {
      Node node = value.producer().orElse(null);
      if (node == null
          || !node.output(0).equals(value)
          || op.ops.stream().noneMatch(node::is)
          || !match.isEligible(node)) {
        return false;
      }
    }
    try {
      return condition.test(value);
    } catch (NotYetKnownException _) {
      return false;
    }
  }

  private boolean searchParts(Value value, Match match, BooleanSupplier rest) {
    return switch (form) {
      case Leaf _ -> rest.getAsBoolean();
      case Choice choice ->
          choice.alternatives.stream().anyMatch(option -> option.search(value, match, rest));
      case Op op -> {
        Node node = value.producer().orElseThrow();
        yield op.orders.stream().anyMatch(order -> searchInputs(node, order, 0, match, rest));
      }
    };
  }

  private static boolean searchInputs(
      Node node, List<Matcher> inputs, int index, Match match, BooleanSupplier rest) {
    if (index == inputs.size()) {
      return rest.getAsBoolean();
    }
    BooleanSupplier later = () -> searchInputs(node, inputs, index + 1, match, rest);
    return node.hasInput(index) && inputs.get(index).search(node.input(index), match, later);
  }

  private static Matcher anyOp(List<OpId> ops) {
    return new Matcher(new Op(ops, List.of(List.of())), _ -> true);
  }

  private Matcher withOrders(List<List<Matcher>> orders) {
    if (!(form instanceof Op op)) {
      throw new IllegalStateException("only the matcher of an op has inputs");
    }
    return new Matcher(new Op(op.ops, orders), condition);
  }

  private static boolean isNear(Tensor scalar, double number) {
    double held = scalar.getDouble(0);
    return Math.abs(held - number) <= NEARNESS * Math.abs(number)
        || (scalar.dataType().isFloating()
            && held == Tensor.scalar(scalar.dataType(), number).getDouble(0));
  }
}
