package io.benday.transforms.replicate;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The count of runs, from which random ops take their keys. Replicas count as if they ran one after
 * another, so each has masks of its own, and the state stays one number.
 */
final class RunCount {
  private final Compilation compilation;
  private final Graph graph;
  private final Graph.@Nullable Update update;

  /** Where the count is kept, on the IPUs that the model names. */
  private final Settings place;

  RunCount(Compilation compilation) {
    this.compilation = compilation;
    graph = compilation.graph();
    update =
        graph.updates().stream()
            .filter(each -> each.target().name().equals(TrainingGoal.RANDOM_RUNS))
            .findFirst()
            .orElse(null);
    place =
        Optional.ofNullable(update)
            .flatMap(each -> each.value().producer())
            .map(node -> node.settings().placeFor(node.settings().role()))
            .orElse(Settings.DEFAULT);
  }

  /** Has a replica's nodes read the count as it would be some runs later. */
  void readAhead(List<Node> nodes, Replica replica, int runs) {
    if (update == null) {
      return;
    }
    Value count = update.target();
    Set<Node> own = Set.copyOf(nodes);
    List<Value.Use> uses = count.uses().stream().filter(use -> own.contains(use.node())).toList();
    Value later = plus(count, runs, replica);
    uses.forEach(use -> use.node().setInput(use.index(), later));
  }

  /** Has the first replica count the others' runs too. */
  void advance(Replica first, int runs) {
    if (update != null && runs > 0) {
      graph.removeUpdate(update.target());
      graph.addUpdate(update.target(), plus(update.value(), runs, first));
    }
  }

  private Value plus(Value count, int runs, Replica replica) {
    Emitter emitter = compilation.emitter(replica.placed(place));
    return emitter.add(count, emitter.longs(runs));
  }
}
