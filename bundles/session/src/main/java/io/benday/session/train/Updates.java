package io.benday.session.train;

import io.benday.session.run.Program;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The programs that update the weights from the accumulators, one for each placement of the
 * weights. Automatic placement follows the input shapes, so a session may meet several.
 */
final class Updates {
  private final TrainingGraph graph;
  private final UpdateSettings settings;
  private final List<Integer> replicas;
  private final Map<Map<String, Integer>, Program> byPlacement = new HashMap<>();

  Updates(TrainingGraph graph, UpdateSettings settings, List<Integer> replicas) {
    this.replicas = replicas;
    this.graph = graph;
    this.settings = settings;
  }

  Program on(Map<String, Integer> variableIpus) {
    return byPlacement.computeIfAbsent(
        variableIpus, ipus -> graph.update(settings, ipus, replicas));
  }

  Collection<Program> all() {
    return byPlacement.values();
  }
}
