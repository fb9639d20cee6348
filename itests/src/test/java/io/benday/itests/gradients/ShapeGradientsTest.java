package io.benday.itests.gradients;

import static io.benday.itests.gradients.Samples.indices;
import static io.benday.itests.gradients.Samples.longs;
import static io.benday.itests.gradients.Samples.spread;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeGradientsTest {
  private static final Tensor X = spread(2, 3, 4);

  @Test
  void reshapings() {
    OpCheck.of("Identity").on(X).hasCorrectGradient();
    OpCheck.of("Reshape").on(X, longs(0, -1)).hasCorrectGradient();
    OpCheck.of("Flatten").on(X).hasCorrectGradient();
    OpCheck.of("Unsqueeze").on(X, longs(1)).hasCorrectGradient();
    OpCheck.of("Squeeze").on(spread(2, 1), longs(1)).hasCorrectGradient();
  }

  @Test
  void transpose() {
    OpCheck.of("Transpose").on(X).hasCorrectGradient();
    OpCheck.of("Transpose").with("perm", new long[] {1, 2, 0}).on(X).hasCorrectGradient();
  }

  @Test
  void repetitions() {
    OpCheck.of("Expand").on(spread(3, 1), longs(2, 1, 4)).hasCorrectGradient();
    OpCheck.of("Tile").on(X, longs(2, 1, 3)).hasCorrectGradient();
  }

  @Test
  void slice() {
    OpCheck.of("Slice").on(X, longs(1, -3), longs(9, -1), longs(1, 2)).hasCorrectGradient();
    OpCheck.of("Slice")
        .on(X, longs(-1), longs(Long.MIN_VALUE), longs(2), longs(-2))
        .hasCorrectGradient();
    OpCheck.of("Slice").on(X, longs(2), longs(1)).hasCorrectGradient();
    OpCheck.of("Slice")
        .opset(9)
        .with("starts", new long[] {1})
        .with("ends", new long[] {2})
        .on(X)
        .hasCorrectGradient();
  }

  @Test
  void splitAndConcat() {
    OpCheck.of("Split").with("axis", -1).outputs(2).on(X, longs(1, 3)).hasCorrectGradient();
    OpCheck.of("Concat").with("axis", -2).on(X, spread(2, 1, 4)).hasCorrectGradient();
  }

  @Test
  void gathersSumOverRepeatedIndices() {
    OpCheck.of("Gather").with("axis", 1).on(X, indices(2, 0, 2, -1, 0)).hasCorrectGradient();
    OpCheck.of("GatherElements").on(spread(3, 2), indices(2, 0, 2, 0, -1)).hasCorrectGradient();
    OpCheck.of("GatherND").on(X, indices(2, 1, 2, 1, -1)).hasCorrectGradient();
    OpCheck.of("GatherND").with("batch_dims", 1).on(X, indices(1, 2, 0)).hasCorrectGradient();
    OpCheck.of(OpId.benday("GatherGrad"))
        .on(spread(3, 2), longs(1, 1, 0), longs(4, 2))
        .hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "add", "mul", "max", "min"})
  void scatters(String reduction) {
    long repeated = reduction.equals("none") ? 1 : 0;
    Tensor updates = spread(2, 2);
    updates.setDouble(0, 0);
    OpCheck.of("ScatterElements")
        .with("reduction", reduction)
        .on(spread(3, 2), indices(2, 0, 2, repeated, 1), updates)
        .hasCorrectGradient();
    OpCheck.of("ScatterND")
        .with("reduction", reduction)
        .on(spread(3, 2), indices(1, 0, repeated), updates)
        .hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(strings = {"constant", "reflect", "edge", "wrap"})
  void pad(String mode) {
    OpCheck.of("Pad")
        .with("mode", mode)
        .on(X, longs(2, -1, 1, 2), spread(), longs(1, -1))
        .hasCorrectGradient();
    OpCheck.of("Pad")
        .opset(10)
        .with("mode", mode)
        .with("pads", new long[] {1, 2})
        .on(spread(3))
        .hasCorrectGradient();
  }

  @Test
  void trilu() {
    OpCheck.of("Trilu").with("upper", 0).on(X, longs(1)).hasCorrectGradient();
  }

  @Test
  void blockShuffles() {
    OpCheck.of("SpaceToDepth").with("blocksize", 2).on(spread(1, 2, 2, 4)).hasCorrectGradient();
    OpCheck depthToSpace = OpCheck.of("DepthToSpace").with("blocksize", 2).on(spread(1, 8, 1, 2));
    depthToSpace.hasCorrectGradient();
    depthToSpace.with("mode", "CRD").hasCorrectGradient();
  }

  @Test
  void generators() {
    OpCheck.of("OneHot").on(longs(0, 2), longs(3), spread(2)).hasCorrectGradient();
    OpCheck.of("Range")
        .on(
            Tensor.scalar(DataType.FLOAT64, 1),
            Tensor.scalar(DataType.FLOAT64, 3),
            Tensor.scalar(DataType.FLOAT64, 0.7))
        .hasCorrectGradient();
  }
}
