package io.benday.session.compile;

import io.benday.error.RunFailedException;
import io.benday.pass.Compilation;
import io.benday.pass.PatternDriver;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Registry;
import io.benday.session.PassObserver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Says which passes make up each phase, and in what order. Users can switch any off by name. */
final class PassOrder {
  /** The pattern driver or a transform, with the words that blame it. */
  record Pass(String name, String description, Consumer<Compilation> action) {
    void run(Compilation compilation) {
      try {
        action.accept(compilation);
      } catch (RuntimeException | LinkageError | StackOverflowError e) {
        throw Faults.blame(description, e);
      }
    }
  }

  static final Pass PATTERNS =
      new Pass(PassObserver.PATTERNS, "the pattern driver", PatternDriver::run);

  /** With in-placing switched off, nothing would make a file's or a pass's marks safe. */
  private static final Pass ERASE_MARKS =
      new Pass(
          "EraseInPlaceMarks",
          "erasing in-place marks",
          compilation ->
              compilation
                  .graph()
                  .nodes()
                  .forEach(node -> node.setSettings(node.settings().withoutInPlace())));

  private final Registry registry;
  private final List<Transform> transforms;
  private final boolean training;
  private final boolean inPlacing;

  PassOrder(Registry registry, Patterns patterns, boolean training) {
    this.registry = registry;
    this.transforms =
        registry.winners(Transform.class).stream()
            .filter(transform -> patterns.isEnabled(transform.name(), PatternLevel.NONE))
            .toList();
    this.training = training;
    this.inPlacing = patterns.isEnabled("InPlace", PatternLevel.NONE);
  }

  List<Pass> of(Phase phase) {
    List<Pass> passes = new ArrayList<>();
    if (phase == Phase.PATTERNS || (phase == Phase.SIMPLIFY && training)) {
      passes.add(PATTERNS);
    }
    Map<String, Transform> waiting = new TreeMap<>();
    for (Transform transform : transforms) {
      if (transform.phases().contains(phase)) {
        waiting.put(transform.name(), transform);
      }
    }
    while (!waiting.isEmpty()) {
      Transform next = firstReady(waiting, phase);
      waiting.remove(next.name());
      passes.add(passOf(next, registry));
    }
    if (phase == Phase.IN_PLACE && !inPlacing) {
      passes.add(ERASE_MARKS);
    }
    return passes;
  }

  static Pass passOf(Transform transform, Registry registry) {
    return new Pass(
        transform.name(), "transform " + registry.describe(transform), transform::apply);
  }

  private Transform firstReady(Map<String, Transform> waiting, Phase phase) {
    for (Transform transform : waiting.values()) {
      if (Collections.disjoint(transform.follows(), waiting.keySet())) {
        return transform;
      }
    }
    throw new RunFailedException(
        "transforms of phase %s follow each other in a circle: %s"
            .formatted(phase, waiting.values().stream().map(registry::describe).toList()));
  }
}
