package io.benday.ops.ml;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Combines the weights of the leaves that a row reaches. Inner nodes and leaves are listed apart.
 */
@Component(service = OpDefinition.class)
public final class TreeEnsemble extends MlOp {
  @Override
  public OpId id() {
    return super.id().since(5);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType scores = Rows.scores(operands, targets(operands.attributes()));
    return List.of(scores.withDataType(operands.floating(0).dataType()));
  }

  @Override
  public void evaluate(Invocation call) {
    PostTransform transform = choice(call, "post_transform", 0, PostTransform.values());
    call.prepared(Forest.class, TreeEnsemble::read)
        .score(
            call,
            choice(call, "aggregate_function", 1, Aggregate.values()),
            (row, scores) -> transform.store(call.output(0), row, scores));
  }

  private static <E> E choice(Invocation call, String name, long fallback, E[] choices) {
    return Lists.numbered(name, call.attributes().getInt(name, fallback), choices);
  }

  private static int targets(Attributes attributes) {
    return Lists.count(attributes, "n_targets", 1);
  }

  private static Forest read(Attributes attributes) {
    int targets = targets(attributes);
    int[] targetAt = indices(attributes, "leaf_targetids", targets);
    int leaves = targetAt.length;
    double[] weights = Lists.numbers(attributes, "leaf_weights", leaves);
    return new Forest(
        indices(attributes, "tree_roots", Lists.length(attributes, "nodes_featureids")),
        splits(attributes, leaves),
        new Leaves(leaves, IntStream.range(0, leaves).toArray(), targetAt, weights),
        targets);
  }

  private static int[] indices(Attributes attributes, String name, long limit) {
    return Arrays.stream(attributes.getInts(name))
        .mapToInt(value -> Lists.index(name, value, limit))
        .toArray();
  }

  private static Splits splits(Attributes attributes, int leaves) {
    long[] features = attributes.getInts("nodes_featureids");
    int count = features.length;
    double[] modes = Lists.numbers(attributes, "nodes_modes", count);
    double[] thresholds = Lists.numbers(attributes, "nodes_splits", count);
    double[] missing = Lists.numbersOrZeros(attributes, "nodes_missing_value_tracks_true", count);
    int[] ifTrue = links(attributes, "nodes_true", count, leaves);
    int[] ifFalse = links(attributes, "nodes_false", count, leaves);
    Branch[] branches = Arrays.copyOf(Branch.values(), Branch.values().length - 1);
    Iterator<Set<Double>> sets = memberships(attributes).iterator();
    Splits splits = new Splits(count);
    for (int node = 0; node < count; node++) {
      Branch branch = Lists.numbered("nodes_modes", (long) modes[node], branches);
      if (branch == Branch.BRANCH_MEMBER && !sets.hasNext()) {
        throw new InvalidModelException(
            "attribute 'membership_values' has no set for node " + node);
      }
      Set<Double> members = branch == Branch.BRANCH_MEMBER ? sets.next() : Set.of();
      splits.set(
          node,
          new Splits.Question(
              features[node], branch, thresholds[node], members, missing[node] != 0),
          ifTrue[node],
          ifFalse[node]);
    }
    return splits;
  }

  private static int[] links(Attributes attributes, String side, int nodes, int leaves) {
    String name = side + "nodeids";
    long[] ids = Lists.ints(attributes, name, nodes);
    long[] isLeaf = Lists.ints(attributes, side + "leafs", nodes);
    return IntStream.range(0, nodes)
        .map(
            at ->
                isLeaf[at] != 0
                    ? ~Lists.index(name, ids[at], leaves)
                    : Lists.index(name, ids[at], nodes))
        .toArray();
  }

  /** Each set ends at a NaN. */
  private static List<Set<Double>> memberships(Attributes attributes) {
    List<Set<Double>> sets = new ArrayList<>();
    Set<Double> members = new HashSet<>();
    for (double value : Lists.numbers(attributes, "membership_values")) {
      if (Double.isNaN(value)) {
        sets.add(Set.copyOf(members));
        members.clear();
      } else {
        members.add(value + 0.0);
      }
    }
    if (!members.isEmpty()) {
      sets.add(members);
    }
    return sets;
  }
}
