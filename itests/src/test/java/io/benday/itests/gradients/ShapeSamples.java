package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class ShapeSamples extends Samples {
  private static final Tensor X = spread(2, 3, 4);

  ShapeSamples() {
    selections();
    oldScatter();
    reshapings();
    transpose();
    repetitions();
    slice();
    splitAndConcat();
    gathersSumOverRepeatedIndices();
    List.of("none", "add", "mul", "max", "min").forEach(this::scatters);
    List.of("constant", "reflect", "edge", "wrap").forEach(this::pad);
    trilu();
    blockShuffles();
    generators();
    noGradient(NO_FLOAT_RESULT, "Shape", "Size", "NonZero");
    noGradient(NO_FLOAT_OPERAND, "Constant", "ConstantOfShape", "EyeLike");
  }

  private void selections() {
    Tensor condition = Tensor.of(new boolean[] {true, false, true});
    add(OpCheck.of("Compress").on(spread(2, 3), condition));
    add(OpCheck.of("Compress").with("axis", -1).on(spread(2, 4), condition));
    add(OpCheck.of("Unique").on(spread(2, 3)));
    add(OpCheck.of("Unique").with("axis", 1).outputs(4).on(spread(2, 3)));
    add(OpCheck.of("ReverseSequence").on(spread(3, 2, 2), longs(2, 3)));
    OpCheck scatter = OpCheck.of("TensorScatter").opset(24);
    add(scatter.on(spread(2, 3, 2), spread(2, 2, 2)));
    add(scatter.with("mode", "circular").on(spread(2, 3, 2), spread(2, 2, 2), longs(2, 4)));
  }

  private void reshapings() {
    add(OpCheck.of("Identity").on(X));
    add(OpCheck.of("Reshape").on(X, longs(0, -1)));
    add(OpCheck.of("Flatten").on(X));
    add(OpCheck.of("Unsqueeze").on(X, longs(1)));
    add(OpCheck.of("Squeeze").on(spread(2, 1), longs(1)));
  }

  private void transpose() {
    add(OpCheck.of("Transpose").on(X));
    add(OpCheck.of("Transpose").with("perm", new long[] {1, 2, 0}).on(X));
  }

  private void repetitions() {
    add(OpCheck.of("Expand").on(spread(3, 1), longs(2, 1, 4)));
    add(OpCheck.of("Tile").on(X, longs(2, 1, 3)));
  }

  private void slice() {
    add(OpCheck.of("Slice").on(X, longs(1, -3), longs(9, -1), longs(1, 2)));
    add(OpCheck.of("Slice").on(X, longs(-1), longs(Long.MIN_VALUE), longs(2), longs(-2)));
    add(OpCheck.of("Slice").on(X, longs(2), longs(1)));
    add(
        OpCheck.of("Slice")
            .opset(9)
            .with("starts", new long[] {1})
            .with("ends", new long[] {2})
            .on(X));
  }

  private void splitAndConcat() {
    add(OpCheck.of("Split").with("axis", -1).outputs(2).on(X, longs(1, 3)));
    add(OpCheck.of("Concat").with("axis", -2).on(X, spread(2, 1, 4)));
  }

  private void gathersSumOverRepeatedIndices() {
    add(OpCheck.of("Gather").with("axis", 1).on(X, indices(2, 0, 2, -1, 0)));
    add(OpCheck.of("GatherElements").on(spread(3, 2), indices(2, 0, 2, 0, -1)));
    add(OpCheck.of("GatherND").on(X, indices(2, 1, 2, 1, -1)));
    add(OpCheck.of("GatherND").with("batch_dims", 1).on(X, indices(1, 2, 0)));
    add(OpCheck.of(OpId.benday("GatherGrad")).on(spread(3, 2), longs(1, 1, 0), longs(4, 2)));
  }

  private void scatters(String reduction) {
    long repeated = reduction.equals("none") ? 1 : 0;
    Tensor updates = spread(2, 2);
    updates.setDouble(0, 0);
    add(
        OpCheck.of("ScatterElements")
            .with("reduction", reduction)
            .on(spread(3, 2), indices(2, 0, 2, repeated, 1), updates));
    add(
        OpCheck.of("ScatterND")
            .with("reduction", reduction)
            .on(spread(3, 2), indices(1, 0, repeated), updates));
  }

  private void pad(String mode) {
    add(OpCheck.of("Pad").with("mode", mode).on(X, longs(2, -1, 1, 2), spread(), longs(1, -1)));
    add(
        OpCheck.of("Pad")
            .opset(10)
            .with("mode", mode)
            .with("pads", new long[] {1, 2})
            .on(spread(3)));
  }

  private void trilu() {
    add(OpCheck.of("Trilu").with("upper", 0).on(X, longs(1)));
  }

  private void blockShuffles() {
    add(OpCheck.of("SpaceToDepth").with("blocksize", 2).on(spread(1, 2, 2, 4)));
    OpCheck depthToSpace = OpCheck.of("DepthToSpace").with("blocksize", 2).on(spread(1, 8, 1, 2));
    add(depthToSpace);
    add(depthToSpace.with("mode", "CRD"));
  }

  private void generators() {
    add(OpCheck.of("OneHot").on(longs(0, 2), longs(3), spread(2)));
    add(
        OpCheck.of("Range")
            .on(
                Tensor.scalar(DataType.FLOAT64, 1),
                Tensor.scalar(DataType.FLOAT64, 3),
                Tensor.scalar(DataType.FLOAT64, 0.7)));
  }

  private void oldScatter() {
    add(OpCheck.of("Scatter").opset(9).on(spread(3, 2), indices(2, 0, 2, 1, 1), spread(2, 2)));
  }
}
