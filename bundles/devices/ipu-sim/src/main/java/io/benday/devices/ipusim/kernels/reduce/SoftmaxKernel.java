package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.Reductions;
import io.benday.tile.ops.UnaryOp;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Softmax, LogSoftmax and Hardmax, from reductions and element-wise ops. */
@Component(service = TileKernel.class)
public final class SoftmaxKernel implements TileKernel {
  @Override
  public Set<OpId> ops() {
    return Nodes.onnx("Softmax", "LogSoftmax", "Hardmax");
  }

  @Override
  public boolean unwinds(Operands operands, int input) {
    return true;
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    if (growth.shape(0).size() == 0) {
      return List.of(growth.input(0));
    }
    ReductionSteps steps = new ReductionSteps(growth);
    // Before opset 13 the input counts as a matrix, whose rows span the axis and all after it.
    long[] axes =
        growth.opset() < 13
            ? Nodes.axesFrom(growth.shape(0), growth.attributes().getInt("axis", 1))
            : new long[] {growth.shape(0).axis(growth.attributes().getInt("axis", -1))};
    return steps.outputs(
        switch (Nodes.opOf(growth)) {
          case "LogSoftmax" -> steps.logSoftmax(axes);
          case "Hardmax" -> hardmax(steps, axes);
          default -> {
            TileTensor powers = steps.update(UnaryOp.EXPONENT, steps.belowMaximum(axes));
            yield steps.update(BinaryOp.DIVIDE, powers, steps.reduce(Reduction.ADD, powers, axes));
          }
        });
  }

  private static TileTensor hardmax(ReductionSteps steps, long[] axes) {
    Shape shape = steps.growth().shape(0);
    long outer = shape.size(0, (int) axes[0]);
    long inner = shape.size((int) axes[axes.length - 1] + 1, shape.rank());
    long length = shape.size() / outer / inner;
    TileTensor lanes = steps.belowMaximum(axes).reshape(outer, length, inner);
    TileTensor best =
        Reductions.argMax(
            steps.graph(), lanes, 1, /* last= */ false, steps.program(), steps.name("best"));
    Tensor numbers = Tensor.of(LongStream.range(0, length).toArray(), length, 1);
    TileTensor positions = steps.graph().addConstant(steps.name("positions"), numbers);
    steps.graph().mapLinearlyInTurn(positions);
    return steps.map(BinaryOp.EQUAL, positions, best.reshape(outer, 1, inner));
  }
}
