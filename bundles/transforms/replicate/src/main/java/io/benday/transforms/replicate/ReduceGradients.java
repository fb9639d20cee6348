package io.benday.transforms.replicate;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Makes the update read the mean of all replicas' accumulators, each weighted by the labels behind
 * it. All replicas would then compute the same update, so the graph has that of the first alone,
 * unless they share the work by {@link Sharding}.
 */
@Component(service = Transform.class)
public final class ReduceGradients implements Transform {
  private static final Option<Boolean> SHARDING = Option.flag("replicatedTensorSharding", false);

  @Override
  public String name() {
    return "ReduceGradients";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.OPTIMIZER);
  }

  @Override
  public Set<String> follows() {
    return Set.of("ApplyOptimizer");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(SHARDING);
  }

  @Override
  public void apply(Compilation compilation) {
    TrainingGoal goal = compilation.training().orElse(null);
    int count = Replicas.count(compilation.options());
    if (count == 1 || goal == null || goal.part() != TrainingGoal.Part.APPLY) {
      return;
    }
    Graph graph = compilation.graph();
    List<Node> update = Scheduler.quickSchedule(graph);
    Peers first = new Peers(compilation, 0, count, "mean of replicas");
    WeightedMeans means = new WeightedMeans(graph, first);
    means.replace(graph.value(TrainingGoal.accumulatorName(goal.unscaledLoss())), first);
    Sharding sharding = new Sharding(compilation);
    for (Value weight : graph.sources(Value.Kind.VARIABLE)) {
      Peers peers = Peers.of(compilation, weight.name());
      Value gradient =
          graph.value(TrainingGoal.accumulatorName(TrainingGoal.gradientName(weight.name())));
      if (compilation.options().get(SHARDING) && weight.shape().size() >= count) {
        List<Value> terms = means.terms(gradient, peers);
        sharding.start(weight, gradient, peers.exchange(Replicas.REDUCE_SCATTER, terms), peers);
      } else {
        means.replace(gradient, peers);
      }
    }
    sharding.divide(update);
  }
}
