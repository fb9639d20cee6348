package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * {@code activation(a * b + bias + residual)}, where both factors have rank 2 or more. As in Gemm,
 * {@code transA} and {@code transB} transpose a factor of rank 2. Weights may be integers.
 */
@Component(service = OpDefinition.class)
public final class FusedMatMul implements OpDefinition, Decomposable {
  @Override
  public OpId id() {
    return CpuOps.MATMUL;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape a = factor(operands, 0, "transA");
    Shape b = factor(operands, 1, "transB");
    Shape batch = a.slice(0, a.rank() - 2).broadcast(b.slice(0, b.rank() - 2));
    return List.of(operands.tensor(0).withShape(batch.concat(Shape.of(a.dim(-2), b.dim(-1)))));
  }

  @Override
  public List<Value> decompose(Expansion node) {
    Value product =
        node.apply("MatMul", spellFactor(node, 0, "transA"), spellFactor(node, 1, "transB"));
    return List.of(CpuOps.spellEpilogue(node, product));
  }

  private static Shape factor(Operands operands, int input, String flag) {
    Shape shape = operands.shape(input);
    return operands.attributes().getFlag(flag, false)
        ? Shape.of(shape.dim(1), shape.dim(0))
        : shape;
  }

  private static Value spellFactor(Expansion node, int input, String flag) {
    Value given = node.input(input);
    Value factor =
        given.dataType() == node.dataType(0) ? given : node.cast(given, node.dataType(0));
    return node.attributes().getFlag(flag, false) ? node.transpose(factor, 1, 0) : factor;
  }
}
