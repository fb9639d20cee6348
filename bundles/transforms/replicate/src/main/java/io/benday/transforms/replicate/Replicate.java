package io.benday.transforms.replicate;

import io.benday.error.UnsupportedModelException;
import io.benday.internal.compiler.Replicas;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Copies a micro-batch's graph for each replica that takes part, onto IPUs of its own. A copy has
 * its own inputs, outputs and accumulators, and reads the same weights and other state. Only the
 * first writes such state, so no data passes between the copies.
 */
@Component(service = Transform.class)
public final class Replicate implements Transform {
  @Override
  public String name() {
    return "Replicate";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.REPLICATE);
  }

  @Override
  public void apply(Compilation compilation) {
    TrainingGoal goal = compilation.training().orElse(null);
    int count = Replicas.count(compilation.options());
    if (count == 1 || goal == null || goal.part() != TrainingGoal.Part.ACCUMULATE) {
      return;
    }
    Graph graph = compilation.graph();
    graph.nodes().forEach(Replicate::requireCopyable);
    List<Integer> replicas = goal.replicas();
    Original original = new Original(graph);
    RunCount runs = new RunCount(compilation);
    for (int position = 1; position < replicas.size(); position++) {
      Replica replica = new Replica(replicas.get(position), count);
      List<Node> copies = original.copyFor(replica, position);
      runs.readAhead(copies, replica, position);
    }
    Replica first = new Replica(replicas.getFirst(), count);
    original.handTo(first);
    runs.advance(first, replicas.size() - 1);
  }

  private static void requireCopyable(Node node) {
    if (Replicas.isCollective(node)) {
      throw new UnsupportedModelException(
          node + " joins replicas that the model spells out itself; leave replicationFactor at 1");
    }
    if (Transfer.of(node).stream().anyMatch(each -> each.kind() == Transfer.Kind.REMOTE_STORE)) {
      throw new UnsupportedModelException(
          node
              + " stores to a remote buffer, which all replicas share; leave replicationFactor at 1");
    }
  }
}
