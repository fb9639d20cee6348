package io.benday.pass;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The values that a pattern's matchers have bound. It is valid only while the pattern is asked. */
public final class Match {
  private final Node root;
  private final Predicate<Node> eligible;
  private final Map<Matcher, Value> bound = new LinkedHashMap<>();

  Match(Node root, Predicate<Node> eligible) {
    this.root = root;
    this.eligible = eligible;
  }

  /** Returns the node that is to be replaced. */
  public Node root() {
    return root;
  }

  /** Returns whether a matcher took part, as one in an alternative need not have. */
  public boolean has(Matcher matcher) {
    return bound.containsKey(matcher);
  }

  /**
   * Returns the value that a matcher has bound.
   *
   * @throws IllegalArgumentException if the matcher {@linkplain #has took no part}
   */
  public Value value(Matcher matcher) {
    Value value = bound.get(matcher);
    if (value == null) {
      throw new IllegalArgumentException("the matcher took no part in this match");
    }
    return value;
  }

  /** Returns the node that computes a matcher's value. */
  public Node node(Matcher matcher) {
    Value value = value(matcher);
    return value.producer().orElseThrow(() -> lacks(value, "is computed by no node"));
  }

  /** Returns the data of the constant that a matcher has bound. */
  public Tensor constant(Matcher matcher) {
    Value value = value(matcher);
    return value.constant().orElseThrow(() -> lacks(value, "is no constant"));
  }

  /** Returns the nodes that op matchers have bound, the root first. */
  public Set<Node> nodes() {
    Set<Node> nodes = new LinkedHashSet<>();
    bound.keySet().stream().filter(Matcher::bindsNode).map(this::node).forEach(nodes::add);
    return nodes;
  }

  /** Returns whether only the root's results are needed outside, so all the nodes go with it. */
  public boolean isSelfContained() {
    Set<Node> inside = nodes();
    return inside.stream()
        .filter(node -> !node.equals(root))
        .flatMap(node -> node.outputs().stream())
        .allMatch(
            value ->
                !value.isExported()
                    && value.uses().stream().allMatch(use -> inside.contains(use.node())));
  }

  /**
   * Returns whether a matched one-element constant has more axes than a value, and so adds some.
   */
  public boolean scalarsAddAxesTo(Value value) {
    return bound.values().stream()
        .flatMap(matched -> matched.constant().stream())
        .filter(data -> data.size() == 1 && data.shape().rank() > 0)
        .anyMatch(data -> data.shape().rank() > value.shape().rank());
  }

  /**
   * Returns whether a node that no matcher has bound may be rewritten with the root, as a pattern
   * must ask when it looks at any number of inputs.
   */
  public boolean isEligible(Node node) {
    return eligible.test(node);
  }

  /** Holds a binding while the rest of the search runs, and undoes it afterwards. */
  boolean withBinding(Matcher matcher, Value value, BooleanSupplier rest) {
    bound.put(matcher, value);
    try {
      return rest.getAsBoolean();
    } finally {
      bound.remove(matcher);
    }
  }

  private static IllegalArgumentException lacks(Value value, String problem) {
    return new IllegalArgumentException("'" + value.name() + "' " + problem);
  }
}
