package io.benday.ops.collective;

import io.benday.internal.compiler.Replicas;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class CollectivesTest {
  private static Tensor floats(float... values) {
    return Tensor.of(values);
  }

  @Test
  void allReduceGivesEveryReplicaTheSumOfEachTensor() {
    Tensor one = Tensor.of(new double[] {1});
    Tensor two = Tensor.of(new double[] {2});
    OpCheck.of(new ReplicatedAllReduce())
        .with(Replicas.IPUS, new long[] {2, 3})
        .outputs(4)
        .on(floats(1, 2), floats(10, 20), one, one)
        .gives(floats(11, 22), floats(11, 22), two, two);
  }

  @Test
  void reduceScatterCutsTheFlatSumIntoShardsThatDifferByOneAtMost() {
    Tensor term = Tensor.of(new float[] {1, 2, 3, 4}, 2, 2);
    OpCheck.of(new ReplicatedReduceScatter())
        .outputs(3)
        .on(term, term, Tensor.of(new float[] {0, 10, 20, 30}, 2, 2))
        .gives(floats(2), floats(14), floats(26, 38));
  }

  @Test
  void allGatherJoinsTheShards() {
    OpCheck.of(new ReplicatedAllGather())
        .outputs(2)
        .on(floats(1), floats(2, 3))
        .gives(floats(1, 2, 3), floats(1, 2, 3));
  }

  @Test
  void refusesOperandsThatDoNotFitTheReplicas() {
    OpCheck.of(new ReplicatedAllReduce())
        .outputs(2)
        .on(floats(1), floats(2, 3))
        .isRejected("inputs differ");
    OpCheck.of(new ReplicatedAllGather())
        .outputs(2)
        .on(floats(1, 2, 3), floats(4))
        .isRejected("[2, 2], not [3, 1]");
    OpCheck.of(new ReplicatedAllReduce())
        .with(Replicas.IPUS, new long[] {0, 1})
        .on(floats(1))
        .isRejected("1 for 2 replicas");
  }
}
