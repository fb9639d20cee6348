package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal.Part;
import io.benday.session.flow.Flow;
import io.benday.session.run.Program;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The programs that are fed, one for each set of replicas that have had rows together. */
final class Passes {
  private final Function<List<Integer>, Program> maker;
  private final Map<List<Integer>, Program> byReplicas = new HashMap<>();
  private final Program onAll;

  Passes(
      TrainingGraph graph, UpdateSettings settings, OpCatalog ops, Flow flow, Division division) {
    Part part = division.isWhole() ? Part.WHOLE : Part.ACCUMULATE;
    Graph source = graph.source(settings, ops);
    maker =
        replicas -> graph.passes(source, part, settings, replicas).atDepth(division.depth(flow));
    onAll = maker.apply(division.allReplicas());
    byReplicas.put(division.allReplicas(), onAll);
  }

  Program onAll() {
    return onAll;
  }

  Program on(List<Integer> replicas) {
    if (onAll.substitute().isPresent() && !byReplicas.containsKey(replicas)) {
      throw new InvalidInputException(
          "the IR was prepared for micro-batches of one size on all replicas; feed a batch that"
              + " splits evenly");
    }
    return byReplicas.computeIfAbsent(replicas, maker);
  }

  Collection<Program> all() {
    return byReplicas.values();
  }
}
