package io.benday.transforms.mergeexchange;

import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.osgi.service.component.annotations.Component;

/**
 * Makes one {@code MultiExchange} of each run of transfers in the optimised schedule. It makes them
 * in the schedule's order, so no result changes.
 */
@Component(service = Transform.class)
public final class MergeExchange implements Transform, OpSpecialist {
  private static final Option<Boolean> ENABLED = Option.flag("enableMergeExchange", true);

  @Override
  public String name() {
    return "MergeExchange";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.STREAMING);
  }

  @Override
  public Set<String> follows() {
    return Set.of("StreamingMemory");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(ENABLED);
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    OpCatalog ops = compilation.ops();
    Predicate<Node> mergeable =
        node ->
            Transfer.isExchange(node)
                && ops.isKnownTo(this, node)
                && !node.isDynamic()
                && !node.settings().excludedPatterns().contains(name());
    if (compilation.options().get(ENABLED)
        && graph.nodes().stream().filter(mergeable).count() > 1
        && ops.find(Transfer.MULTI_EXCHANGE).filter(this::isWrittenFor).isPresent()) {
      Runs.in(Scheduler.schedule(graph), mergeable).forEach(run -> merge(graph, run));
    }
  }

  private static void merge(Graph graph, List<Node> run) {
    List<Transfer> transfers = run.stream().flatMap(node -> Transfer.of(node).stream()).toList();
    List<Value> inputs = run.stream().flatMap(node -> node.reads().stream()).toList();
    List<Value> results = run.stream().flatMap(node -> node.outputs().stream()).toList();
    List<String> names = results.stream().map(Value::name).toList();
    List<String> temporary = names.stream().map(name -> graph.freshName(name + ".merged")).toList();
    Node merged =
        graph.addNode(Transfer.MULTI_EXCHANGE, Transfer.describe(transfers), inputs, temporary);
    merged.setSettings(settingsOf(run));
    for (int index = 0; index < results.size(); index++) {
      merged.output(index).setType(results.get(index).type());
      graph.replaceUses(results.get(index), merged.output(index));
    }
    Set<Node> members = Set.copyOf(run);
    for (Node member : run) {
      moveConstraints(graph, member, merged, members);
      graph.remove(member);
    }
    for (int index = 0; index < names.size(); index++) {
      graph.rename(merged.output(index), names.get(index));
    }
  }

  /** In-place marks go, since a load could overwrite what a later member stores. */
  private static Settings settingsOf(List<Node> run) {
    Settings first = run.getFirst().settings();
    return first
        .placeFor(first.role())
        .withPriority(first.priority())
        .withPrunable(run.stream().allMatch(node -> node.settings().isPrunable()));
  }

  /** Constraints between members are dropped: the order of the transfers stands for them. */
  private static void moveConstraints(Graph graph, Node member, Node merged, Set<Node> members) {
    for (Node earlier : List.copyOf(member.orderedAfter())) {
      if (!members.contains(earlier)) {
        connect(graph, earlier, merged, earlier.isTiedBefore(member));
      }
      graph.unconstrain(earlier, member);
    }
    for (Node later : List.copyOf(member.orderedBefore())) {
      if (!members.contains(later)) {
        connect(graph, merged, later, member.isTiedBefore(later));
      }
      graph.unconstrain(member, later);
    }
  }

  private static void connect(Graph graph, Node earlier, Node later, boolean tied) {
    if (tied) {
      graph.tie(earlier, later);
    } else {
      graph.constrain(earlier, later);
    }
  }
}
