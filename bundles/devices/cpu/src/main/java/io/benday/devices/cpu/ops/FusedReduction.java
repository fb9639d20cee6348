package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * A {@link Reduction} of what the element-wise ops in the graph {@code body} compute, which thus
 * never lies in memory.
 */
@Component(service = OpDefinition.class)
public final class FusedReduction implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return CpuOps.REDUCTION;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(new TensorType(DataType.FLOAT32, Reduction.of(operands.node()).output()));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    return List.of(
        Reduction.of(node.node()).spell(node, FusedElementwise.spellBody(node).getFirst()));
  }
}
