package io.benday.transforms.pipeline;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.PipelineStage;
import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Placement.Site;
import io.benday.ir.Graph;
import io.benday.ir.InPlace;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/**
 * Keeps each value that a later stage of its IPU reads. By then the earlier stage has gone on to
 * other micro-batches, so the value waits in a ring with an entry for each one in flight.
 */
@Component(service = Transform.class)
public final class Pipeline implements Transform {
  /** A priority, since a constraint would keep a device from fusing the value's other readers. */
  private static final double BEFORE_OTHER_READERS = 1e9;

  /** Recomputation starts from such a restore, and should start as late as it can. */
  private static final double WHEN_NEEDED = -1e6;

  private static final InPlace OVER_THE_ORIGINAL = InPlace.overwriting("RestoreInplace", 1);

  @Override
  public String name() {
    return "Pipeline";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.PIPELINE);
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    if (!graph.isPipelined()) {
      return;
    }
    compilation.pipelineDepth().ifPresent(depth -> requireDeepEnough(compilation, depth));
    Placement placement = new Placement(graph);
    List<Value> values = new ArrayList<>(graph.sources());
    graph.nodes().stream()
        .filter(node -> !node.is(Placement.STASH))
        .forEach(node -> values.addAll(node.outputs()));
    for (Value value : values) {
      if (value.kind() != Value.Kind.VARIABLE) {
        placement.homeOf(value).ifPresent(home -> stash(compilation, value, home));
      }
    }
  }

  private static void requireDeepEnough(Compilation compilation, int depth) {
    int stages = PipelineStage.count(compilation.graph());
    if (depth >= stages) {
      return;
    }
    Optional<TrainingGoal.Part> part = compilation.training().map(TrainingGoal::part);
    boolean accumulating = part.equals(Optional.of(TrainingGoal.Part.ACCUMULATE));
    String option = accumulating ? "accumulationFactor" : "batchesPerStep";
    throw new InvalidInputException(
        "the pipeline has %d stages%s, but its depth, %s, is %d; raise %s to %1$d or more, or use fewer IPUs"
            .formatted(
                stages,
                part.isPresent() ? " with those of the backward pass" : "",
                option,
                depth,
                part.isPresent() && !accumulating ? "that or accumulationFactor" : "it"));
  }

  private static void stash(Compilation compilation, Value value, Site home) {
    SortedMap<Integer, List<Value.Use>> lateUses = new TreeMap<>();
    for (Value.Use use : value.uses()) {
      int stage = Site.of(use.node()).stage();
      if (stage > home.stage() && !use.node().is(Placement.RESTORE)) {
        lateUses.computeIfAbsent(stage, _ -> new ArrayList<>()).add(use);
      }
    }
    if (lateUses.isEmpty()) {
      return;
    }
    boolean inPlace = mayBeOverwritten(value);
    Role role = value.producer().map(node -> node.settings().role()).orElse(Role.FORWARD);
    Settings here = Settings.DEFAULT.withRole(role).withIpu(home.ipu()).withStage(home.stage());
    Value ring =
        compilation
            .emitter(here.withPriority(BEFORE_OTHER_READERS))
            .op(Placement.STASH, value)
            .with(Placement.RING_SIZE, lateUses.lastKey() - home.stage() + 1)
            .output();
    name(compilation.graph(), ring, "Stashed___", value);
    for (List<Value.Use> uses : lateUses.values()) {
      Value restored =
          compilation
              .emitter(restoreSettings(uses, inPlace))
              .op(Placement.RESTORE, inPlace ? List.of(ring, value) : List.of(ring))
              .output();
      name(compilation.graph(), restored, "Restored___", value);
      uses.forEach(use -> use.node().setInput(use.index(), restored));
    }
  }

  /** The host reads anchors, and copies their sources, only at the end of a cycle. */
  private static boolean mayBeOverwritten(Value value) {
    return value.kind() != Value.Kind.STATE
        && !value.isExported()
        && value.uses().stream().noneMatch(use -> use.node().is(Placement.IPU_COPY));
  }

  private static Settings restoreSettings(List<Value.Use> uses, boolean inPlace) {
    Settings reader = uses.getFirst().node().settings();
    Settings settings =
        reader.placeFor(reader.role() == Role.FORWARD ? Role.FORWARD : Role.BACKWARD);
    if (!inPlace) {
      return settings;
    }
    boolean feedsRecomputation =
        uses.stream().anyMatch(use -> use.node().settings().role() == Role.RECOMPUTED);
    return (feedsRecomputation ? settings.withPriority(WHEN_NEEDED).withPrunable(false) : settings)
        .withInPlace(OVER_THE_ORIGINAL);
  }

  private static void name(Graph graph, Value added, String prefix, Value original) {
    graph.rename(added, graph.freshName(prefix + original.name()));
  }
}
