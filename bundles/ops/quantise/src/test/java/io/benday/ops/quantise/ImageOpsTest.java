package io.benday.ops.quantise;

import static io.benday.ops.quantise.Data.microsoft;
import static io.benday.ops.quantise.Data.scale;
import static io.benday.ops.quantise.Data.tensor;
import static io.benday.ops.quantise.Data.uint8;

import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are those of ONNX Runtime 1.26. */
class ImageOpsTest {
  @Test
  void padsWithTheZeroPoint() {
    OpCheck.of("ConvInteger")
        .with("pads", new long[] {0, 1, 0, 1})
        .on(
            tensor("uint8[1,2,2,2] = [255, 0, 17, 128, 90, 201, 3, 64]"),
            tensor("uint8[1,2,1,2] = [9, 200, 31, 4]"),
            uint8(100),
            uint8(5))
        .gives(tensor("int32[1,1,2,3] = [30235, -19241, 2226, -16088, 2642, -824]"));
  }

  @Test
  void convolvesGroupsWithAScaleForEachFilter() {
    OpCheck.of("QLinearConv")
        .with("group", 2)
        .on(
            tensor("uint8[1,2,2,2] = [255, 0, 17, 128, 90, 201, 3, 64]"),
            scale(0.02),
            uint8(100),
            tensor("int8[2,1,1,2] = [-60, 63, 5, -7]"),
            tensor("float32[2] = [0.011, 0.023]"),
            tensor("int8[2] = [0, 0]"),
            scale(0.05),
            uint8(128),
            tensor("int32[2] = [500, -900]"))
        .gives(tensor("uint8[1,2,2,1] = [62, 160, 113, 118]"));
  }

  @Test
  void averagesWindows() {
    microsoft("QLinearAveragePool")
        .with("kernel_shape", new long[] {1, 2})
        .on(
            tensor("uint8[1,2,2,2] = [255, 0, 17, 128, 90, 201, 3, 64]"),
            scale(0.02),
            uint8(100),
            scale(0.023),
            uint8(120))
        .gives(tensor("uint8[1,2,2,1] = [144, 96, 160, 62]"));
  }

  @Test
  void averagesImagesWithChannelsLast() {
    microsoft("QLinearGlobalAveragePool")
        .with("channels_last", 1)
        .on(
            tensor("uint8[1,2,2,2] = [255, 0, 17, 128, 90, 201, 3, 64]"),
            scale(0.02),
            uint8(100),
            scale(0.023),
            uint8(120))
        .gives(tensor("uint8[1,1,1,2] = [112, 118]"));
  }
}
