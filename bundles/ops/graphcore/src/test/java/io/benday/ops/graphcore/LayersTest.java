package io.benday.ops.graphcore;

import static io.benday.internal.testing.TestData.wave;
import static io.benday.ops.graphcore.Data.floats;
import static io.benday.ops.graphcore.Data.graphcore;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are PyTorch's. */
class LayersTest {
  @Test
  void scaleMultipliesByOneUnlessTold() {
    graphcore("Scale").on(floats(-2, 3)).gives(floats(-2, 3));
    graphcore("Scale").with("scale", 1.5f).on(floats(-2, 3)).gives(floats(-3, 4.5f));
  }

  @Test
  void detachChangesNoValue() {
    graphcore("Detach").on(floats(-2, 3)).gives(floats(-2, 3));
  }

  @Test
  void geluHasTheTanhForm() {
    graphcore("Gelu")
        .on(floats(-3, 0.5f, 2))
        .gives(Tensor.of(new float[] {-0.003637f, 0.345714f, 1.954598f}, 3));
  }

  @Test
  void groupNormalizationGivesItsStatistics() {
    OpCheck norm =
        graphcore("GroupNormalization").with("epsilon", 0.01f).on(wave(2, 4, 1), wave(4), wave(4));
    norm.with("num_groups", 2)
        .gives(
            Tensor.of(
                new float[] {
                  -1.504264f,
                  -0.006797f,
                  0.008687f,
                  0.635112f,
                  -1.506967f,
                  -0.004830f,
                  0.008177f,
                  0.635293f
                },
                2,
                4,
                1),
            Tensor.of(new float[] {0.358799f, -0.205334f, 0.038233f, 0.131406f}, 4),
            Tensor.of(new float[] {1.566319f, 1.387032f, 1.321605f, 1.345897f}, 4));
    norm.with("num_groups", 3).isRejected("does not divide");
  }
}
