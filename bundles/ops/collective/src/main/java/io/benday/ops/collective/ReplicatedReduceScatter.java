package io.benday.ops.collective;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gives each replica its shard of the sum of all their tensors. */
@Component(service = OpDefinition.class)
public final class ReplicatedReduceScatter extends Collective {
  @Override
  public OpId id() {
    return Replicas.REDUCE_SCATTER;
  }

  @Override
  List<TensorType> resultsOf(List<TensorType> inputs, Operands operands) {
    TensorType sum = typeOfSum(inputs, operands);
    long size = sum.isStatic() ? sum.shape().size() : Shape.UNKNOWN;
    return shardsOf(sum.dataType(), size, inputs.size());
  }

  @Override
  void exchange(List<Tensor> inputs, List<Tensor> outputs) {
    long start = 0;
    for (Tensor shard : outputs) {
      Sums.fill(shard, inputs, start);
      start += shard.size();
    }
  }

  @Override
  OpId transpose() {
    return Replicas.ALL_GATHER;
  }
}
