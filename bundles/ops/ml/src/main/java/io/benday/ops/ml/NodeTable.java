package io.benday.ops.ml;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads the trees of TreeEnsembleClassifier and TreeEnsembleRegressor, which list inner nodes and
 * leaves together and name each by a tree id and a node id. A tree's root is its first node.
 */
final class NodeTable {
  private record Address(long tree, long node) {
    /** A record's own hash would give many small pairs the same value. */
    @Override
    public int hashCode() {
      return Long.hashCode(tree * 0x9E3779B97F4A7C15L + node);
    }
  }

  private final Attributes attributes;
  private final long[] trees;
  private final List<Branch> branches;
  private final Map<Address, Integer> links = new HashMap<>();
  private final Map<Long, Integer> roots = new LinkedHashMap<>();
  private int splitCount;
  private int leafCount;

  private NodeTable(Attributes attributes) {
    this.attributes = attributes;
    trees = attributes.getInts("nodes_treeids");
    long[] nodes = Lists.ints(attributes, "nodes_nodeids", trees.length);
    branches =
        attributes.getStrings("nodes_modes").stream()
            .map(mode -> Lists.named("nodes_modes", mode, Branch.class))
            .toList();
    Lists.requireLength("nodes_modes", branches.size(), trees.length);
    if (branches.contains(Branch.BRANCH_MEMBER)) {
      throw new InvalidModelException("only TreeEnsemble has the mode BRANCH_MEMBER");
    }
    for (int at = 0; at < trees.length; at++) {
      int link = branches.get(at) == Branch.LEAF ? ~leafCount++ : splitCount++;
      if (links.put(new Address(trees[at], nodes[at]), link) != null) {
        throw new InvalidModelException(
            "tree %d has two nodes with the id %d".formatted(trees[at], nodes[at]));
      }
      roots.putIfAbsent(trees[at], link);
    }
  }

  /** Takes the start of the names of the leaves' attributes: "class" or "target". */
  static Forest read(Attributes attributes, String prefix, int targets) {
    NodeTable table = new NodeTable(attributes);
    int[] roots = table.roots.values().stream().mapToInt(Integer::intValue).toArray();
    return new Forest(roots, table.splits(), table.leaves(prefix, targets), targets);
  }

  private Splits splits() {
    int count = trees.length;
    long[] features = Lists.ints(attributes, "nodes_featureids", count);
    double[] thresholds = Lists.numbers(attributes, "nodes_values", count);
    long[] ifTrue = Lists.ints(attributes, "nodes_truenodeids", count);
    long[] ifFalse = Lists.ints(attributes, "nodes_falsenodeids", count);
    double[] missing = Lists.numbersOrZeros(attributes, "nodes_missing_value_tracks_true", count);
    Splits splits = new Splits(splitCount);
    int split = 0;
    for (int at = 0; at < count; at++) {
      if (branches.get(at) != Branch.LEAF) {
        splits.set(
            split++,
            new Splits.Question(
                features[at], branches.get(at), thresholds[at], Set.of(), missing[at] != 0),
            link(trees[at], ifTrue[at]),
            link(trees[at], ifFalse[at]));
      }
    }
    return splits;
  }

  private Leaves leaves(String prefix, int targets) {
    long[] treeAt = Lists.ints(attributes, prefix + "_treeids");
    long[] nodeAt = Lists.ints(attributes, prefix + "_nodeids", treeAt.length);
    String ids = prefix + "_ids";
    long[] targetAt = Lists.ints(attributes, ids, treeAt.length);
    double[] weightAt = Lists.numbers(attributes, prefix + "_weights", treeAt.length);
    // Old exporters gave weights to inner nodes too, where no row ends.
    int[] kept =
        IntStream.range(0, treeAt.length).filter(at -> link(treeAt[at], nodeAt[at]) < 0).toArray();
    return new Leaves(
        leafCount,
        Arrays.stream(kept).map(at -> ~link(treeAt[at], nodeAt[at])).toArray(),
        Arrays.stream(kept).map(at -> Lists.index(ids, targetAt[at], targets)).toArray(),
        Arrays.stream(kept).mapToDouble(at -> weightAt[at]).toArray());
  }

  private int link(long tree, long node) {
    Integer link = links.get(new Address(tree, node));
    if (link == null) {
      throw new InvalidModelException("tree %d has no node with the id %d".formatted(tree, node));
    }
    return link;
  }
}
