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
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * {@code softmax(scale * q * k + mask) * v}, where {@code k} is transposed already and the mask is
 * optional. With {@code zeroNaN}, a row whose scores are all masked out gives zeros. With {@code
 * byQuery}, the result's axes of heads and of queries are swapped.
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
    Shape byHead = operands.shape(0).withDim(-1, operands.shape(2).dim(-1));
    Shape result =
        isByQuery(operands)
            ? byHead.withDim(-2, byHead.dim(-3)).withDim(-3, byHead.dim(-2))
            : byHead;
    return List.of(operands.tensor(0).withShape(result));
  }

  public static boolean isByQuery(Operands operands) {
    return operands.attributes().getFlag("byQuery", false);
  }

  /** Returns the permutation that swaps heads and queries. */
  public static long[] swap(int rank) {
    return LongStream.range(0, rank)
        .map(axis -> axis == rank - 3 ? axis + 1 : axis == rank - 2 ? axis - 1 : axis)
        .toArray();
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
    Value mixed = node.apply("MatMul", weights, node.input(2));
    return List.of(isByQuery(node) ? node.transpose(mixed, swap(mixed.shape().rank())) : mixed);
  }
}
