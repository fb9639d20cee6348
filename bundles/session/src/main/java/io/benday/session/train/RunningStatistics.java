package io.benday.session.train;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.op.TrainingAware;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Turns the statistics that nodes such as batch normalisation move into updated state. */
final class RunningStatistics {
  private RunningStatistics() {}

  /** A layer that is applied several times moves its statistics each time, in order. */
  static void keep(Graph graph, OpCatalog ops, Set<Value> unfrozen) {
    Map<Value, Value> latest = new LinkedHashMap<>();
    for (Node node : Scheduler.quickSchedule(graph)) {
      if (!(ops.definition(node) instanceof TrainingAware aware)) {
        continue;
      }
      Emitter emitter = new Emitter(ops, graph, node.settings(), node.name());
      for (int index = 0; index < node.inputCount(); index++) {
        int input = index;
        if (node.hasInput(index) && ops.consult(node, () -> aware.isRunningState(input))) {
          Value statistic = behindIdentities(node.input(index));
          if (unfrozen.contains(statistic)) {
            node.setInput(index, latest.getOrDefault(statistic, statistic));
            ops.consult(node, () -> aware.nextState(emitter, node, input))
                .ifPresent(next -> latest.put(statistic, next));
          }
        }
      }
    }
    latest.forEach(
        (statistic, next) -> {
          graph.redefine(statistic, Value.Kind.STATE, statistic.initializer().orElseThrow());
          graph.addUpdate(statistic, next);
        });
  }

  /** Exporters give a shared tensor its further names through Identity nodes. */
  private static Value behindIdentities(Value value) {
    Value source = value;
    while (source.producer().filter(node -> node.is("Identity")).isPresent()) {
      source = source.producer().orElseThrow().input(0);
    }
    return source;
  }
}
