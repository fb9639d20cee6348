package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.UnaryOp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** The Reduce ops, the global pools and SumToShape, which differ in how they name their axes. */
@Component(service = TileKernel.class)
public final class ReduceKernel implements TileKernel {
  private static final int AXES = 1;

  @Override
  public Set<OpId> ops() {
    Set<OpId> ops =
        new HashSet<>(
            Nodes.onnx(
                "ReduceSum",
                "ReduceMean",
                "ReduceProd",
                "ReduceMax",
                "ReduceMin",
                "ReduceSumSquare",
                "ReduceL1",
                "ReduceL2",
                "ReduceLogSum",
                "ReduceLogSumExp",
                "GlobalAveragePool",
                "GlobalMaxPool"));
    ops.add(OpId.benday("SumToShape"));
    return ops;
  }

  @Override
  public boolean accepts(Operands operands) {
    return !operands.has(AXES)
        || operands.shape(AXES).size() == 0
        || operands.findKnown(AXES).isPresent();
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    ReductionSteps steps = new ReductionSteps(growth);
    TileTensor x = growth.input(0);
    long[] axes = axes(growth);
    return steps.outputs(
        switch (Nodes.opOf(growth)) {
          case "ReduceMean", "GlobalAveragePool" -> steps.reduce(Reduction.MEAN, x, axes);
          case "ReduceMax", "GlobalMaxPool" -> steps.reduce(Reduction.MAX, x, axes);
          case "ReduceMin" -> steps.reduce(Reduction.MIN, x, axes);
          case "ReduceProd" -> steps.reduce(Reduction.MUL, x, axes);
          case "ReduceSumSquare" -> steps.reduce(Reduction.SQUARE_ADD, x, axes);
          case "ReduceL1" -> steps.reduce(Reduction.ABSOLUTE_ADD, x, axes);
          case "ReduceL2" -> steps.update(UnaryOp.SQRT, wide(steps, Reduction.SQUARE_ADD, x, axes));
          case "ReduceLogSum" ->
              steps.update(UnaryOp.LOGARITHM, wide(steps, Reduction.ADD, x, axes));
          case "ReduceLogSumExp" -> logSumExp(steps, axes);
          default -> steps.reduce(Reduction.ADD, x, axes);
        });
  }

  /** Integers become floats first, so that they do not wrap. */
  private static TileTensor wide(ReductionSteps steps, Reduction op, TileTensor x, long[] axes) {
    return steps.reduce(
        op, x.dataType().isFloating() ? x : steps.wideInput(0), steps.wideType(), axes);
  }

  /** Takes the greatest element out first, unless that would leave infinity less infinity. */
  private static TileTensor logSumExp(ReductionSteps steps, long[] axes) {
    TileTensor x = steps.wideInput(0);
    TileTensor maximum = steps.reduce(Reduction.MAX, x, axes);
    TileTensor shift = steps.zeroUnless(steps.map(UnaryOp.IS_FINITE, maximum), maximum);
    TileTensor powers = steps.update(UnaryOp.EXPONENT, steps.map(BinaryOp.SUBTRACT, x, shift));
    TileTensor logarithm =
        steps.update(UnaryOp.LOGARITHM, steps.reduce(Reduction.ADD, powers, axes));
    return steps.update(BinaryOp.ADD, logarithm, shift);
  }

  private static long[] axes(Operands operands) {
    Shape x = operands.shape(0);
    LongStream all = LongStream.range(0, x.rank());
    return switch (Nodes.opOf(operands)) {
      case "GlobalAveragePool", "GlobalMaxPool" -> all.skip(2).toArray();
      case "SumToShape" -> {
        Shape y = Nodes.outputType(operands, 0).shape();
        int added = x.rank() - y.rank();
        yield all.filter(axis -> axis < added || y.dim((int) axis - added) == 1).toArray();
      }
      default -> {
        long[] named =
            operands.has(AXES) && operands.shape(AXES).size() > 0
                ? operands.known(AXES).toLongArray()
                : operands.attributes().findInts("axes").orElse(new long[0]);
        yield named.length > 0 || operands.attributes().getFlag("noop_with_empty_axes", false)
            ? named
            : all.toArray();
      }
    };
  }
}
