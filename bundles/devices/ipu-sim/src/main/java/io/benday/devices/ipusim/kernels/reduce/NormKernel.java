package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.UnaryOp;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * The norms that have no decomposition, from reductions and element-wise ops. The batch, instance
 * and group norms decompose.
 */
@Component(service = TileKernel.class)
public final class NormKernel implements TileKernel {
  private static final int SCALE = 1;
  private static final int BIAS = 2;

  @Override
  public Set<OpId> ops() {
    return Nodes.onnx("LayerNormalization", "RMSNormalization", "LpNormalization");
  }

  @Override
  public boolean unwinds(Operands operands, int input) {
    return input == 0;
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    ReductionSteps steps = new ReductionSteps(growth);
    TileTensor x = steps.wideInput(0);
    long axis = growth.attributes().getInt("axis", -1);
    long[] axes = Nodes.axesFrom(x.shape(), axis);
    return switch (Nodes.opOf(growth)) {
      case "LpNormalization" -> steps.outputs(toUnitLength(steps, x, axis));
      case "RMSNormalization" -> {
        TileTensor y = steps.map(BinaryOp.MULTIPLY, x, inverseDeviation(steps, x, axes));
        yield steps.outputs(scaleAndShift(steps, y));
      }
      default -> {
        TileTensor mean = steps.reduce(Reduction.MEAN, x, axes);
        TileTensor centred = steps.map(BinaryOp.SUBTRACT, x, mean);
        TileTensor inverse = inverseDeviation(steps, centred, axes);
        TileTensor y = scaleAndShift(steps, steps.update(BinaryOp.MULTIPLY, centred, inverse));
        yield steps.outputs(y, mean, inverse);
      }
    };
  }

  private static TileTensor inverseDeviation(
      ReductionSteps steps, TileTensor distances, long[] axes) {
    TileTensor variance = steps.reduce(Reduction.SQUARE_MEAN, distances, axes);
    float epsilon = steps.growth().attributes().getFloat("epsilon", 1e-5f);
    return steps.update(
        UnaryOp.RSQRT, steps.update(BinaryOp.ADD, variance, steps.scalarLike(variance, epsilon)));
  }

  private static TileTensor scaleAndShift(ReductionSteps steps, TileTensor own) {
    steps.update(BinaryOp.MULTIPLY, own, steps.wideInput(SCALE));
    return steps.growth().has(BIAS) ? steps.update(BinaryOp.ADD, own, steps.wideInput(BIAS)) : own;
  }

  private static TileTensor toUnitLength(ReductionSteps steps, TileTensor x, long axis) {
    TileTensor norm =
        steps.growth().attributes().getInt("p", 2) == 1
            ? steps.reduce(Reduction.ABSOLUTE_ADD, x, axis)
            : steps.update(UnaryOp.SQRT, steps.reduce(Reduction.SQUARE_ADD, x, axis));
    TileTensor isPositive = steps.map(BinaryOp.NOT_EQUAL, norm, steps.scalarLike(norm, 0));
    return steps.zeroUnless(isPositive, steps.map(BinaryOp.DIVIDE, x, norm));
  }
}
