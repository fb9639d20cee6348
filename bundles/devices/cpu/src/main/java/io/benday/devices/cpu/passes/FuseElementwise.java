package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.devices.cpu.ops.FusedElementwise;
import io.benday.devices.cpu.ops.Reduction;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.pass.Transform;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Gathers element-wise nodes of one shape into groups that cross memory once. A group grows
 * backwards from its last node, and takes a producer when all that read it or wait for it are in
 * the group already; so nothing is computed twice, and no cycle can form. The last node may be a
 * reduction.
 */
@Component(service = Transform.class)
public final class FuseElementwise extends CpuPass {
  /** Keeps a group's blocks near the L1 cache, and the pass linear. */
  private static final int MAX_NODES = 32;

  public FuseElementwise() {
    super(
        "ChannelsLast", "FuseAttention", "FuseEpilogues", "RepeatBroadcasts", "SplitCrossEntropy");
  }

  @Override
  void rewrite(Editor editor) {
    Map<Node, List<Node>> groupOf = new HashMap<>();
    List<List<Node>> groups = new ArrayList<>();
    for (Node node : editor.schedule().reversed()) {
      if (!editor.isFree(node) || !mayEndAGroup(node)) {
        continue;
      }
      List<Node> group =
          Spellings.covers(node) ? groupOfAllReaders(node, groupOf).orElse(null) : null;
      if (group == null && FloatNodes.isEligible(node)) {
        group = new ArrayList<>();
        groups.add(group);
      }
      if (group != null) {
        group.add(node);
        groupOf.put(node, group);
      }
    }
    groups.stream()
        .filter(group -> group.size() > 1)
        .forEach(group -> fuse(editor, group.reversed()));
  }

  static boolean mayEndAGroup(Node node) {
    return Spellings.covers(node)
        || (Reduction.covers(node) && !Reduction.of(node).axes().isEmpty());
  }

  /** Returns the shape whose elements a group that ends with the node goes through. */
  static Shape domain(Node last) {
    return Reduction.covers(last) ? last.input(0).shape() : last.output(0).shape();
  }

  private static Optional<List<Node>> groupOfAllReaders(Node node, Map<Node, List<Node>> groupOf) {
    Value result = node.output(0);
    List<Node> group =
        result.uses().isEmpty() ? null : groupOf.get(result.uses().getFirst().node());
    boolean joins =
        group != null
            && group.size() < MAX_NODES
            && result.uses().stream().allMatch(use -> group.contains(use.node()))
            && group.containsAll(node.orderedBefore())
            && result.shape().equals(domain(group.getFirst()))
            && Editor.runTogether(node, group.getFirst())
            && !(isPartialSum(node)
                && group.stream().skip(1).anyMatch(FuseElementwise::isPartialSum))
            && (!result.isExported()
                || (result.dataType() == DataType.FLOAT32 && !Reduction.covers(group.getFirst())));
    return joins ? Optional.ofNullable(group) : Optional.empty();
  }

  /**
   * Returns whether a node adds two large results on the way to a longer sum. A group takes only
   * one such node, since all the terms in a group must be alive at once.
   */
  private static boolean isPartialSum(Node node) {
    Value sum = node.output(0);
    return node.is("Add")
        && sum.hasSingleUse()
        && sum.uses().getFirst().node().is("Add")
        && node.reads().stream()
            .allMatch(term -> term.kind() == Value.Kind.RESULT && term.type().equals(sum.type()));
  }

  /** Takes the group in running order. */
  private static void fuse(Editor editor, List<Node> group) {
    Graph body = new Graph();
    List<Value> operands = new ArrayList<>();
    List<Value> results = new ArrayList<>();
    Node last = group.getLast();
    boolean reduces = Reduction.covers(last);
    for (Node node : reduces ? group.subList(0, group.size() - 1) : group) {
      List<@Nullable Value> inputs = new ArrayList<>(node.inputs());
      inputs.replaceAll(input -> input == null ? null : inside(body, input, operands));
      Value result = node.output(0);
      Value twin =
          body.addNode(node.op(), node.attributes(), inputs, List.of(result.name())).output(0);
      twin.setType(result.type());
      if (result.isExported() || node.equals(last)) {
        body.addOutput(twin);
        results.add(result);
      }
    }
    if (reduces) {
      body.addOutput(body.value(last.input(0).name()));
      results.add(last.output(0));
    }
    List<Value> fused =
        editor
            .emitterFor(last)
            .op(reduces ? CpuOps.REDUCTION : CpuOps.ELEMENTWISE, operands)
            .with(reduces ? Reduction.of(last).attributes() : Attributes.NONE)
            .with(FusedElementwise.BODY, body)
            .outputs(results.size());
    Graph graph = editor.graph();
    for (int index = 0; index < results.size(); index++) {
      graph.replaceUses(results.get(index), fused.get(index));
    }
    editor.removeParts(group, fused.getFirst().producer().orElseThrow());
    for (int index = 0; index < results.size(); index++) {
      graph.rename(fused.get(index), results.get(index).name());
    }
  }

  /** Returns the body's twin of a value. Scalar constants move inside; the rest become operands. */
  private static Value inside(Graph body, Value value, List<Value> operands) {
    return body.findValue(value.name())
        .orElseGet(
            () -> {
              if (Spellings.scalar(value).isPresent()) {
                return body.addConstant(value.name(), value.constant().orElseThrow());
              }
              operands.add(value);
              return body.addInput(value.name(), value.type());
            });
  }
}
