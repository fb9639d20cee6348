package io.benday.ops.collective;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Collections;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gives every replica the shards of all, joined. */
@Component(service = OpDefinition.class)
public final class ReplicatedAllGather extends Collective {
  @Override
  public OpId id() {
    return Replicas.ALL_GATHER;
  }

  @Override
  List<TensorType> resultsOf(List<TensorType> inputs, Operands operands) {
    DataType type = inputs.getFirst().dataType();
    long size = Shape.UNKNOWN;
    if (inputs.stream().allMatch(TensorType::isStatic)) {
      List<Long> sizes = sizesOf(inputs);
      size = sizes.stream().reduce(0L, Long::sum);
      List<Long> wanted = sizesOf(shardsOf(type, size, inputs.size()));
      if (!sizes.equals(wanted)) {
        throw operands.invalid(
            "the shards of %d elements have the sizes %s, not %s".formatted(size, wanted, sizes));
      }
    }
    return Collections.nCopies(inputs.size(), TensorType.of(type, size));
  }

  private static List<Long> sizesOf(List<TensorType> shards) {
    return shards.stream().map(shard -> shard.shape().size()).toList();
  }

  @Override
  void exchange(List<Tensor> inputs, List<Tensor> outputs) {
    for (Tensor whole : outputs) {
      long start = 0;
      for (Tensor shard : inputs) {
        whole.copyFrom(start, shard, 0, shard.size());
        start += shard.size();
      }
    }
  }

  @Override
  OpId transpose() {
    return Replicas.REDUCE_SCATTER;
  }
}
