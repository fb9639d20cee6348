package io.benday.transforms.inplace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.transforms.inplace.TopologicalOrder.Edge;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TopologicalOrderTest {
  private static final int TASKS = 12;

  /** Without a cycle, dropping the edges that nothing leads to drops them all in the end. */
  private static boolean isAcyclic(List<Edge> edges) {
    List<Edge> left = edges;
    for (int round = 0; round < TASKS; round++) {
      List<Integer> waiting = left.stream().map(Edge::later).toList();
      left = left.stream().filter(edge -> waiting.contains(edge.earlier())).toList();
    }
    return left.isEmpty();
  }

  @Property(seed = "4", tries = 100)
  void takesExactlyTheBatchesThatCloseNoCycle(@ForAll long seed) {
    Random random = new Random(seed);
    TopologicalOrder order = new TopologicalOrder(TASKS, new Budget(0, Long.MAX_VALUE));
    List<Edge> kept = new ArrayList<>();
    for (int round = 0; round < 30; round++) {
      List<Edge> batch =
          Stream.generate(() -> new Edge(random.nextInt(TASKS), random.nextInt(TASKS)))
              .limit(random.nextInt(1, 4))
              .toList();
      boolean acyclic = isAcyclic(Stream.concat(kept.stream(), batch.stream()).toList());

      assertThat(order.tryAdd(batch)).isEqualTo(acyclic);
      kept.addAll(acyclic ? batch : List.of());
      assertThat(kept).allMatch(e -> order.position(e.earlier()) < order.position(e.later()));
    }
  }

  @Test
  void aBatchThatCostsTooMuchLeavesNoEdge() {
    Budget budget = new Budget(4, 0);
    TopologicalOrder order = new TopologicalOrder(TASKS, budget);
    for (int task = 0; task < 8; task++) {
      order.addObeyed(task, task + 1);
    }
    budget.startProposal();
    assertThatThrownBy(() -> order.tryAdd(List.of(new Edge(10, 11), new Edge(9, 0))))
        .isInstanceOf(Budget.Exceeded.class);

    budget.startProposal();
    assertThat(order.tryAdd(List.of(new Edge(11, 10)))).isTrue();
  }
}
