package io.benday.devices.ipusim.lowering;

import io.benday.internal.compiler.PipelineStage;
import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.plugin.Options;
import io.benday.tile.Executable;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Lowers one graph: to one program, or to one for each stage of a pipeline. */
public final class GraphLowering {
  private final Graph graph;
  private final List<Node> schedule;
  private final Workshop workshop;
  private final Crossings crossings;
  private final Set<Value> outputs = new LinkedHashSet<>();
  private final List<Program> programs = new ArrayList<>();
  private final List<Lowered.Stage> stages = new ArrayList<>();

  /** The target gets more IPUs if the graph is placed on more than it has. */
  public GraphLowering(
      Forms forms, Options options, Target target, Graph graph, List<Node> schedule) {
    int ipus = 1 + schedule.stream().mapToInt(GraphLowering::lastIpuOf).max().orElse(0);
    this.graph = graph;
    this.schedule = schedule;
    this.workshop =
        new Workshop(
            forms, options, target.withIpus(Math.max(ipus, target.ipus())), graph, schedule);
    this.crossings = new Crossings(workshop);
    graph.outputs().forEach(output -> outputs.add(output.value()));
  }

  private static int lastIpuOf(Node node) {
    long last = Placement.Site.of(node).ipu();
    if (node.is(Placement.IPU_COPY)) {
      last =
          Arrays.stream(node.attributes().getInts(Placement.SOURCES))
              .reduce(Math.max(last, node.attributes().getInt(Placement.DESTINATION)), Math::max);
    } else if (Replicas.isCollective(node)) {
      last = Arrays.stream(Replicas.ipusOf(node)).reduce(last, Math::max);
    }
    return Math.clamp(last, 0, Integer.MAX_VALUE - 1);
  }

  /** Returns whether tiles can hold what passes between stages, and only restores read rings. */
  public static boolean canPipeline(Graph graph) {
    return graph.nodes().stream().filter(Crossings::isCrossing).allMatch(GraphLowering::canCross);
  }

  private static boolean canCross(Node node) {
    if (!node.outputs().stream().allMatch(Forms::fitsTiles)) {
      return false;
    } else if (node.is(Placement.STASH)) {
      Value ring = node.output(0);
      return !ring.isExported()
          && ring.uses().stream()
              .allMatch(use -> use.node().is(Placement.RESTORE) && use.index() == 0);
    }
    return !node.is(Placement.RESTORE)
        || node.input(0).producer().filter(stash -> stash.is(Placement.STASH)).isPresent();
  }

  public Lowered plain() {
    lowerStage(schedule, List.of(), outputs, graph.updates(), _ -> false);
    return finish();
  }

  /** All stages lie on one tile graph, so a forward stage and its backward one share weights. */
  public Lowered pipelined() {
    for (PipelineStage stage : PipelineStage.split(graph, schedule)) {
      int number = stages.size();
      Set<String> targets =
          stage.graph().updates().stream()
              .map(update -> update.target().name())
              .collect(Collectors.toSet());
      lowerStage(
          schedule.stream().filter(node -> Placement.Site.of(node).stage() == number).toList(),
          stage.arguments(),
          new LinkedHashSet<>(stage.results().stream().filter(outputs::contains).toList()),
          graph.updates().stream().filter(each -> targets.contains(each.target().name())).toList(),
          Crossings::isCrossing);
    }
    programs.add(crossings.copies());
    return finish();
  }

  /** An output goes to the host as soon as it is there, and so does not stay in tile memory. */
  private void lowerStage(
      List<Node> nodes,
      List<Value> arguments,
      Set<Value> wanted,
      List<Graph.Update> toUpdate,
      Predicate<Node> crosses) {
    Sequence program = new Sequence();
    Values values = new Values(workshop, nodes);
    Outliner lowering = new Outliner(workshop, values, nodes);
    Updates updates = new Updates(workshop, values, toUpdate);
    crossings.enter(arguments, values);
    wanted.stream()
        .filter(value -> value.producer().isEmpty())
        .forEach(value -> values.bringToHost(value, program));
    for (Node node : nodes) {
      if (crosses.test(node)) {
        crossings.lower(node, values, program);
      } else {
        lowering.lower(node, program);
      }
      node.outputs().stream()
          .filter(wanted::contains)
          .forEach(value -> values.bringToHost(value, program));
      updates.after(node.outputs(), program);
    }
    updates.finish(program);
    programs.add(program);
    stages.add(
        new Lowered.Stage(
            values.state(), crossings.counters(), wanted, updates.written(), updates.onHost()));
  }

  private Lowered finish() {
    Executable executable = new Executable(workshop.graph(), programs);
    if (executable.overflow().isPresent()) {
      throw Overflow.error(executable);
    }
    return new Lowered(
        workshop.forms().ops(),
        graph,
        executable,
        List.copyOf(stages),
        workshop.residents().constants(),
        workshop.host(),
        workshop.labels(),
        workshop.chosenForms(),
        workshop.inputLayouts(),
        crossings.bytes());
  }
}
