package io.benday.transforms.inplace;

import io.benday.internal.compiler.ElementMaps;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.Modifier;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.transforms.inplace.Aliases.Clash;
import io.benday.transforms.inplace.TopologicalOrder.Edge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Admits proposals one by one, under one rule: whatever reads an element runs before the node that
 * writes over it. It adds the constraints that say so to the graph.
 */
final class Arbiter {
  /** Covers a node with a few readers and views, whatever earlier proposals have spent. */
  private static final long ALLOWANCE = 64;

  private static final long RESERVE_FOR_ANY_GRAPH = 200_000;
  private static final long RESERVE_FOR_EACH_VALUE = 16;

  private final Graph graph;
  private final OpCatalog ops;
  private final List<Node> nodes;
  private final List<Value> values;
  private final Map<Node, Integer> nodeNumbers;
  private final Map<Value, Integer> valueNumbers;
  private final Budget budget;
  private final Aliases aliases;
  private final TopologicalOrder order;
  private final Refusals refusals;
  private final Map<Integer, Proposal> writerOf = new HashMap<>();

  /** For each node, how many leading inputs it only refers to, and so does not read. */
  private final int[] sharedInputs;

  Arbiter(Graph graph, OpCatalog ops) {
    this.graph = graph;
    this.ops = ops;
    this.nodes = Scheduler.quickSchedule(graph);
    this.values = new ArrayList<>(graph.sources());
    nodes.forEach(node -> values.addAll(node.outputs()));
    this.nodeNumbers = numbered(nodes);
    this.valueNumbers = numbered(values);
    this.budget =
        new Budget(ALLOWANCE, RESERVE_FOR_ANY_GRAPH + RESERVE_FOR_EACH_VALUE * values.size());
    this.aliases = new Aliases(values.stream().mapToLong(Arbiter::sizeOf).toArray(), budget);
    this.order = new TopologicalOrder(nodes.size(), budget);
    this.refusals = new Refusals(graph);
    this.sharedInputs = new int[nodes.size()];
    for (int later = 0; later < nodes.size(); later++) {
      for (Value read : nodes.get(later).reads()) {
        if (read.producer().isPresent()) {
          order.addObeyed(number(read.producer().get()), later);
        }
      }
      for (Node earlier : nodes.get(later).orderedAfter()) {
        order.addObeyed(number(earlier), later);
      }
    }
  }

  /** Returns whether the form is now safe. If it is not, nothing has changed. */
  boolean admit(Proposal proposal) {
    budget.startProposal();
    try {
      return proposal.form().overwritten().isPresent()
          ? admitWriter(proposal, proposal.form().overwritten().getAsInt())
          : admitView(proposal);
    } catch (Budget.Exceeded _) {
      return false;
    }
  }

  private boolean admitWriter(Proposal proposal, int input) {
    Node node = proposal.node();
    if (!Modifier.fits(node, input) || refusals.forbidWriting(node.input(input), proposal)) {
      return false;
    }
    int target = number(node.input(input));
    // Two writers of one element would each have to run first.
    if (aliases.isWritten(target)) {
      return false;
    }
    writerOf.put(target, proposal);
    boolean admitted = resolve(aliases.clashesOfWriting(target), -1, 0);
    if (admitted) {
      aliases.acceptWriting(target);
    }
    return admitted;
  }

  private boolean admitView(Proposal proposal) {
    Node node = proposal.node();
    OpDefinition definition = ops.definition(node);
    if (!(definition instanceof View || definition instanceof Assembly)) {
      return true; // Nothing is known to be shared, so no device shares anything.
    }
    List<ElementMap> maps = node.isDynamic() ? List.of() : mapsOf(node, definition);
    boolean isView = definition instanceof View;
    int shared = isView ? 1 : maps.size();
    if (maps.isEmpty()
        || node.outputs().stream().anyMatch(output -> refusals.forbidSharing(output, proposal))
        || IntStream.range(0, shared)
            .anyMatch(input -> refusals.forbidSharing(node.input(input), proposal))) {
      return false;
    }
    Map<Integer, List<Link>> links = new LinkedHashMap<>();
    for (int index = 0; index < maps.size(); index++) {
      ElementMap map = maps.get(index);
      Value output = node.output(isView ? index : 0);
      int source = number(node.input(isView ? 0 : index));
      List<Link> own = links.computeIfAbsent(number(output), _ -> new ArrayList<>(1));
      if (map.shape().size() > 0) {
        own.add(isView ? new Link.Whole(source, map) : new Link.Part(source, output.shape(), map));
      }
    }
    boolean admitted = resolve(aliases.clashesOfLinking(links), number(node), shared);
    if (admitted) {
      aliases.acceptLinking(links);
      sharedInputs[number(node)] = shared;
    }
    return admitted;
  }

  /** Returns a map for each output of a view, or for each input that lies in an assembly. */
  private List<ElementMap> mapsOf(Node node, OpDefinition definition) {
    return definition instanceof View
        ? ElementMaps.ofView(ops, node)
        : ElementMaps.ofAssembly(ops, node);
  }

  /**
   * Puts the readers of what is spoiled before its writer, if all of them can go there.
   *
   * @param view the node that is about to share its first {@code shared} inputs, or -1
   */
  private boolean resolve(List<Clash> clashes, int view, int shared) {
    List<Edge> edges = new ArrayList<>();
    for (Clash clash : clashes) {
      Proposal writer = Objects.requireNonNull(writerOf.get(clash.written()));
      Value spoiled = values.get(clash.spoiled());
      budget.spend(spoiled.uses().size());
      if (refusals.forbidWriting(spoiled, writer)) {
        return false;
      }
      Value.Use own = new Value.Use(writer.node(), writer.form().overwritten().getAsInt());
      for (Value.Use use : spoiled.uses()) {
        int reader = number(use.node());
        if (use.equals(own) || use.index() < (reader == view ? shared : sharedInputs[reader])) {
          continue;
        }
        if (use.node().equals(writer.node()) || refusals.forbidWaiting(writer, use.node())) {
          return false;
        }
        edges.add(new Edge(reader, number(writer.node())));
      }
    }
    if (!order.tryAdd(edges)) {
      return false;
    }
    edges.forEach(edge -> graph.constrain(nodes.get(edge.earlier()), nodes.get(edge.later())));
    return true;
  }

  private int number(Node node) {
    return Objects.requireNonNull(nodeNumbers.get(node));
  }

  private int number(Value value) {
    return Objects.requireNonNull(valueNumbers.get(value));
  }

  private static long sizeOf(Value value) {
    return value.type().isStatic() ? value.shape().size() : 0;
  }

  private static <T> Map<T, Integer> numbered(List<T> items) {
    Map<T, Integer> numbers = HashMap.newHashMap(items.size());
    items.forEach(item -> numbers.put(item, numbers.size()));
    return numbers;
  }
}
