package io.benday.itests.gradients;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class ConvSamples extends Samples {
  ConvSamples() {
    powerPools();
    enlargements();
    conv();
    convTranspose();
    maxPool();
    List.of(false, true).forEach(this::averagePool);
    List.of("GlobalAveragePool", "GlobalMaxPool").forEach(this::globalPools);
    List.of("nearest", "linear", "cubic").forEach(this::resize);
  }

  private static OpCheck uneven(String op) {
    return OpCheck.of(op)
        .with("kernel_shape", new long[] {2, 3})
        .with("strides", new long[] {1, 2})
        .with("dilations", new long[] {2, 1})
        .with("pads", new long[] {1, 0, 0, 2});
  }

  private void conv() {
    add(uneven("Conv").with("group", 2).on(spread(2, 4, 4, 4), spread(6, 2, 2, 3), spread(6)));
    add(OpCheck.of("Conv").with("auto_pad", "SAME_LOWER").on(spread(1, 2, 5), spread(3, 2, 2)));
    add(OpCheck.of("Conv").on(spread(1, 1, 3, 2, 3), spread(2, 1, 2, 2, 2)));
  }

  private void convTranspose() {
    add(
        uneven("ConvTranspose")
            .with("group", 2)
            .with("output_padding", new long[] {1, 1})
            .on(spread(2, 4, 2, 3), spread(4, 3, 2, 3), spread(6)));
  }

  private void maxPool() {
    add(uneven("MaxPool").with("ceil_mode", true).on(spread(2, 2, 4, 4)));
    add(uneven("MaxPool").outputs(2).on(spread(1, 2, 4, 4)));
  }

  private void averagePool(boolean countPads) {
    add(
        uneven("AveragePool")
            .with("ceil_mode", true)
            .with("count_include_pad", countPads)
            .on(spread(2, 2, 4, 4)));
  }

  private void globalPools(String op) {
    add(OpCheck.of(op).on(spread(2, 2, 3, 2)));
  }

  private void resize(String mode) {
    OpCheck resize = OpCheck.of("Resize").with("mode", mode);
    add(resize.on(spread(2, 3, 5), null, Tensor.of(new float[] {1, 2.5f, 0.5f})));
    add(
        resize
            .with("coordinate_transformation_mode", "tf_crop_and_resize")
            .on(spread(4), Tensor.of(new float[] {0.2f, 1.4f}), null, longs(5)));
  }

  private void powerPools() {
    add(uneven("LpPool").with("p", 3).with("ceil_mode", true).on(spread(2, 2, 4, 4)));
    add(OpCheck.of("GlobalLpPool").on(spread(2, 2, 3)));
    add(OpCheck.of("GlobalLpPool").on(Tensor.of(new double[2], 1, 1, 2)));
  }

  private void enlargements() {
    OpCheck unpool =
        OpCheck.of("MaxUnpool")
            .with("kernel_shape", new long[] {2})
            .with("strides", new long[] {2});
    noGradient(NO_FLOAT_RESULT, "io.benday::UnpoolPositions");
    Tensor places = Tensor.of(new long[] {1, 2, 4, 7}, 1, 2, 2);
    add(unpool.on(spread(1, 2, 2), places));
    add(unpool.on(spread(1, 2, 2), places, longs(1, 2, 5)));
    add(
        OpCheck.of("Upsample")
            .opset(9)
            .with("mode", "linear")
            .on(spread(2, 3), Tensor.of(new float[] {1, 2})));
  }
}
