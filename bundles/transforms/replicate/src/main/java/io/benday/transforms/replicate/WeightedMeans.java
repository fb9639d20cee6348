package io.benday.transforms.replicate;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Set;

/** Emits means over the replicas' accumulators, in which each counts by its number of labels. */
final class WeightedMeans {
  private final Graph graph;
  private final List<Value> shares;
  private final List<Value> areEmpty;

  /** Has the graph give the replicas' total weight, and empty the accumulators of all. */
  WeightedMeans(Graph graph, Peers peers) {
    this.graph = graph;
    Value first = graph.value(TrainingGoal.ACCUMULATED_WEIGHT);
    List<Value> weights = onEach(first, peers);
    List<Value> totals = peers.exchange(Replicas.ALL_REDUCE, weights);
    Node sum = totals.getFirst().producer().orElseThrow();
    replaceInUpdate(first, totals.getFirst(), List.of(new Value.Use(sum, 0)));
    shares = peers.each(r -> shareOf(weights.get(r), totals.get(r), peers.on(r)));
    areEmpty =
        peers.each(r -> peers.on(r).apply("Equal", weights.get(r), zero(first, peers.on(r))));
    for (int replica = 1; replica < peers.count(); replica++) {
      graph.addUpdate(weights.get(replica), zero(first, peers.on(replica)));
    }
  }

  /** Has all that reads the first replica's accumulator read the mean. */
  void replace(Value accumulator, Peers peers) {
    Set<Value.Use> earlier = Set.copyOf(accumulator.uses());
    List<Value> terms = terms(accumulator, peers);
    List<Value.Use> own =
        accumulator.uses().stream().filter(use -> !earlier.contains(use)).toList();
    replaceInUpdate(accumulator, peers.exchange(Replicas.ALL_REDUCE, terms).getFirst(), own);
  }

  /**
   * Returns each replica's term of a mean. One that had no rows selects zeros, since its
   * accumulator is stale, and may hold NaN.
   */
  List<Value> terms(Value accumulator, Peers peers) {
    List<Value> accumulators = onEach(accumulator, peers);
    return peers.each(
        replica -> {
          Emitter emitter = peers.on(replica);
          Value own = accumulators.get(replica);
          Value fresh = emitter.apply("Where", areEmpty.get(replica), zero(own, emitter), own);
          return emitter.mul(fresh, emitter.cast(shares.get(replica), own.dataType()));
        });
  }

  private void replaceInUpdate(Value old, Value mean, List<Value.Use> kept) {
    graph.replaceUses(old, mean);
    kept.forEach(use -> use.node().setInput(use.index(), old));
  }

  private List<Value> onEach(Value state, Peers peers) {
    Tensor data = state.initializer().orElseThrow();
    return peers.each(
        replica ->
            replica == 0 ? state : graph.addState(Replicas.nameOn(replica, state.name()), data));
  }

  private static Value shareOf(Value weight, Value total, Emitter emitter) {
    return emitter.div(weight, emitter.apply("Max", total, emitter.scalarLike(total, 1)));
  }

  private static Value zero(Value like, Emitter emitter) {
    return emitter.scalarLike(like, 0);
  }
}
