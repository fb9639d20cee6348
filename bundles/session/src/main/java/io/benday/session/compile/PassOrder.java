package io.benday.session.compile;

import io.benday.error.RunFailedException;
import io.benday.internal.plugin.Blame;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Registry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Says which passes make up each phase, and in what order. Users can switch any off by name. */
final class PassOrder {
  /** A transform of the phase at hand, and the names of those that go before it. */
  private record Placed(Pass.OfTransform pass, Set<String> follows) {}

  private final Map<String, Pass.OfTransform> transforms = new TreeMap<>();
  private final boolean training;

  PassOrder(Registry registry, Patterns patterns, boolean training) {
    this.training = training;
    for (Transform transform : registry.winners(Transform.class)) {
      if (patterns.isEnabled(transform.name(), PatternLevel.NONE)) {
        transforms.put(transform.name(), new Pass.OfTransform(transform, registry));
      }
    }
  }

  List<Pass> of(Phase phase) {
    List<Pass> passes = new ArrayList<>();
    if (phase == Phase.PATTERNS || (phase == Phase.SIMPLIFY && training)) {
      passes.add(new Pass.OfPatterns());
    }
    NavigableMap<String, Placed> waiting = transformsOf(phase);
    while (!waiting.isEmpty()) {
      Pass next = firstReady(waiting, phase);
      waiting.remove(next.name());
      passes.add(next);
    }
    if (phase == Phase.IN_PLACE && !transforms.containsKey("InPlace")) {
      passes.add(new Pass.ErasingMarks());
    }
    return passes;
  }

  private NavigableMap<String, Placed> transformsOf(Phase phase) {
    NavigableMap<String, Placed> found = new TreeMap<>();
    transforms.forEach(
        (name, pass) -> {
          Transform transform = pass.transform();
          if (pass.blame().call(null, () -> Blame.answer(transform.phases()).contains(phase))) {
            Set<String> follows =
                pass.blame().call(null, () -> Set.copyOf(Blame.answer(transform.follows())));
            found.put(name, new Placed(pass, follows));
          }
        });
    return found;
  }

  private static Pass firstReady(NavigableMap<String, Placed> waiting, Phase phase) {
    for (Placed placed : waiting.values()) {
      if (Collections.disjoint(placed.follows, waiting.keySet())) {
        return placed.pass;
      }
    }
    throw new RunFailedException(
        "transforms of phase %s follow each other in a circle: %s"
            .formatted(phase, circle(waiting)));
  }

  /** Each follows another that waits, so a walk comes round. Those that only wait are left out. */
  private static List<Blame> circle(NavigableMap<String, Placed> waiting) {
    Set<Placed> walked = new LinkedHashSet<>();
    Placed next = Objects.requireNonNull(waiting.get(waiting.firstKey()));
    while (walked.add(next)) {
      next =
          next.follows.stream()
              .sorted()
              .map(waiting::get)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();
    }
    Placed start = next;
    return walked.stream()
        .dropWhile(placed -> !placed.equals(start))
        .map(placed -> placed.pass.blame())
        .toList();
  }
}
