package io.benday.session.compile;

import io.benday.device.Backend;
import io.benday.ir.Graph;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import io.benday.pass.TrainingGoal.Part;
import io.benday.pass.Transform;
import io.benday.plugin.Registry;
import io.benday.session.PassObserver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Runs one pass by its name, outside the phases. */
public final class SinglePass {
  private SinglePass() {}

  /** Edits the graph itself. The device is open only while the pass may ask about its kernels. */
  public static void apply(
      String name,
      Graph graph,
      Registry registry,
      Configuration configuration,
      Optional<TrainingGoal> training,
      int depth) {
    List<String> known = new ArrayList<>(Configuration.namesOf(registry.all(Transform.class)));
    known.add(PassObserver.PATTERNS);
    Configuration.requireKnown("transform", Set.of(name), known);
    Optional<Transform> transform = registry.find(Transform.class, name);
    Pass pass =
        transform
            .<Pass>map(found -> new Pass.OfTransform(found, registry))
            .orElseGet(Pass.OfPatterns::new);
    Configuration chosen = transform.isPresent() ? configuration.enabling(name) : configuration;
    Target target = Target.open(registry, chosen, chosen.deviceName(registry), Set.of());
    try (Backend _ = target.backend()) {
      Support.requireOps(graph, target.ops());
      Exclusions.resolve(graph, registry);
      target.ops().inferTypes(graph);
      Verifier.verify(graph, target.ops());
      boolean runsAlone = training.filter(goal -> goal.part() == Part.APPLY).isPresent();
      Compilation compilation =
          new GraphCompilation(
              graph, target, training, runsAlone ? OptionalInt.empty() : OptionalInt.of(depth));
      pass.run(compilation, PassVerifier.Scrutiny.EACH_REWRITE);
      pass.check(new PassVerifier(compilation), "when applied alone");
    } catch (PassVerifier.InvalidGraph e) {
      throw e.error;
    }
  }
}
