package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * {@code softmax(scale * q * k + mask) * v}, where {@code k} is transposed already and the mask is
 * optional. With {@code zeroNaN}, a row whose scores are all masked out gives zeros.
 */
@Component(service = OpDefinition.class)
public final class FusedAttention implements OpDefinition, Decomposable {
  public static final int MASK = 3;

  @Override
  public OpId id() {
    return CpuOps.ATTENTION;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(
        operands.tensor(0).withShape(operands.shape(0).withDim(-1, operands.shape(2).dim(-1))));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value scores =
        node.scale(
            node.apply("MatMul", node.input(0), node.input(1)),
            node.attributes().getFloat("scale"));
    Value weights =
        node.apply("Softmax", node.has(MASK) ? node.add(scores, node.input(MASK)) : scores);
    if (node.attributes().getFlag("zeroNaN", false)) {
      weights =
          node.apply("Where", node.apply("IsNaN", weights), node.scalarLike(weights, 0), weights);
    }
    return List.of(node.apply("MatMul", weights, node.input(2)));
  }
}
