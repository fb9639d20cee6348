package io.benday.ops.collective;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Collections;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gives every replica the sum of all their tensors. */
@Component(service = OpDefinition.class)
public final class ReplicatedAllReduce extends Collective {
  @Override
  public OpId id() {
    return Replicas.ALL_REDUCE;
  }

  @Override
  List<TensorType> resultsOf(List<TensorType> inputs, Operands operands) {
    return Collections.nCopies(inputs.size(), typeOfSum(inputs, operands));
  }

  @Override
  void exchange(List<Tensor> inputs, List<Tensor> outputs) {
    Tensor sum = outputs.getFirst();
    Sums.fill(sum, inputs, 0);
    outputs.stream().skip(1).forEach(output -> output.copyFrom(0, sum, 0, sum.size()));
  }

  @Override
  OpId transpose() {
    return Replicas.ALL_REDUCE;
  }
}
