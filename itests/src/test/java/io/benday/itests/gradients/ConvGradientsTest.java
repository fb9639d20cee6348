package io.benday.itests.gradients;

import static io.benday.itests.gradients.Samples.longs;
import static io.benday.itests.gradients.Samples.spread;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvGradientsTest {
  private static OpCheck uneven(String op) {
    return OpCheck.of(op)
        .with("kernel_shape", new long[] {2, 3})
        .with("strides", new long[] {1, 2})
        .with("dilations", new long[] {2, 1})
        .with("pads", new long[] {1, 0, 0, 2});
  }

  @Test
  void conv() {
    uneven("Conv")
        .with("group", 2)
        .on(spread(2, 4, 4, 4), spread(6, 2, 2, 3), spread(6))
        .hasCorrectGradient();
    OpCheck.of("Conv")
        .with("auto_pad", "SAME_LOWER")
        .on(spread(1, 2, 5), spread(3, 2, 2))
        .hasCorrectGradient();
    OpCheck.of("Conv").on(spread(1, 1, 3, 2, 3), spread(2, 1, 2, 2, 2)).hasCorrectGradient();
  }

  @Test
  void convTranspose() {
    uneven("ConvTranspose")
        .with("group", 2)
        .with("output_padding", new long[] {1, 1})
        .on(spread(2, 4, 2, 3), spread(4, 3, 2, 3), spread(6))
        .hasCorrectGradient();
  }

  @Test
  void maxPool() {
    uneven("MaxPool").with("ceil_mode", true).on(spread(2, 2, 4, 4)).hasCorrectGradient();
    uneven("MaxPool").outputs(2).on(spread(1, 2, 4, 4)).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void averagePool(boolean countPads) {
    uneven("AveragePool")
        .with("ceil_mode", true)
        .with("count_include_pad", countPads)
        .on(spread(2, 2, 4, 4))
        .hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(strings = {"GlobalAveragePool", "GlobalMaxPool"})
  void globalPools(String op) {
    OpCheck.of(op).on(spread(2, 2, 3, 2)).hasCorrectGradient();
  }

  @ParameterizedTest
  @ValueSource(strings = {"nearest", "linear", "cubic"})
  void resize(String mode) {
    OpCheck resize = OpCheck.of("Resize").with("mode", mode);
    resize.on(spread(2, 3, 5), null, Tensor.of(new float[] {1, 2.5f, 0.5f})).hasCorrectGradient();
    resize
        .with("coordinate_transformation_mode", "tf_crop_and_resize")
        .on(spread(4), Tensor.of(new float[] {0.2f, 1.4f}), null, longs(5))
        .hasCorrectGradient();
  }
}
