package io.benday.ops.quantise;

import static io.benday.ops.quantise.Data.int8;
import static io.benday.ops.quantise.Data.scale;
import static io.benday.ops.quantise.Data.tensor;
import static io.benday.ops.quantise.Data.uint8;

import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are those of ONNX Runtime 1.26. */
class QuantisingTest {
  @Test
  void roundsTiesToEvenBeforeAddingTheZeroPoint() {
    OpCheck.of("QuantizeLinear")
        .on(tensor("float32[5] = [1, 3, 5, -1, -3]"), scale(2), uint8(11))
        .gives(tensor("uint8[5] = [11, 13, 13, 11, 9]"));
  }

  @Test
  void saturatesBytes() {
    OpCheck.of("QuantizeLinear")
        .on(tensor("float32[4] = [-1000, -126, 130, 1000]"), scale(1), int8(-3))
        .gives(tensor("int8[4] = [-128, -128, 127, 127]"));
  }

  @Test
  void saturatesSixteenBits() {
    OpCheck.of("QuantizeLinear")
        .on(tensor("float32[4] = [-50000, 2.5, 300, 50000]"), scale(1), tensor("int16[] = [7]"))
        .gives(tensor("int16[4] = [-32768, 9, 307, 32767]"));
  }

  @Test
  void quantisesEachRow() {
    OpCheck.of("QuantizeLinear")
        .with("axis", 0)
        .on(
            tensor("float32[2,3] = [-3.3, 0.4, 7, 1.1, -9, 2.6]"),
            tensor("float32[2] = [0.1, 0.5]"),
            tensor("int8[2] = [1, -20]"))
        .gives(tensor("int8[2,3] = [-32, 5, 71, -18, -38, -15]"));
  }

  @Test
  void quantisesBlocksWithAShortLastOne() {
    OpCheck.of("QuantizeLinear")
        .with("axis", 1)
        .with("block_size", 2)
        .on(
            tensor("float32[2,3] = [-3.3, 0.4, 7, 1.1, -9, 2.6]"),
            tensor("float32[2,2] = [0.1, 0.5, 0.25, 2]"),
            tensor("int8[2,2] = [1, 2, 3, 4]"))
        .gives(tensor("int8[2,3] = [-32, 5, 16, 7, -33, 5]"));
  }

  @Test
  void dequantisesEachColumn() {
    OpCheck.of("DequantizeLinear")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            tensor("float32[3] = [0.5, 2, 0.25]"),
            tensor("uint8[3] = [128, 3, 255]"))
        .gives(tensor("float32[2,3] = [63.5, -6.0, -59.5, 0.0, 174.0, -13.5]"));
  }

  @Test
  void dequantisesBlocksOfRows() {
    OpCheck.of("DequantizeLinear")
        .with("axis", 0)
        .with("block_size", 2)
        .on(
            tensor("int8[3,2] = [-60, 63, 5, -7, 33, 1]"),
            tensor("float32[2,2] = [0.5, 2, 0.25, 4]"))
        .gives(tensor("float32[3,2] = [-30.0, 126.0, 2.5, -14.0, 8.25, 4.0]"));
  }

  @Test
  void choosesAScaleFromTheData() {
    OpCheck.of("DynamicQuantizeLinear")
        .on(tensor("float32[2,3] = [-3.3, 0.4, 7, 1.1, -9, 2.6]"))
        .gives(tensor("uint8[2,3] = [90, 149, 255, 161, 0, 184]"), scale(0.0627451), uint8(143));
  }

  @Test
  void keepsZeroInTheChosenRange() {
    OpCheck.of("DynamicQuantizeLinear")
        .on(tensor("float32[3] = [-1, -2.1, -5]"))
        .gives(tensor("uint8[3] = [204, 148, 0]"), scale(0.019607844), uint8(255));
  }

  @Test
  void givesZerosAScaleOfOne() {
    OpCheck.of("DynamicQuantizeLinear")
        .on(tensor("float32[2] = [0, 0]"))
        .gives(tensor("uint8[2] = [0, 0]"), scale(1.0), uint8(0));
  }

  @Test
  void refusesAScaleOfTheWrongLength() {
    OpCheck.of("QuantizeLinear")
        .onTypes("float32[2,3]", "float32[2]")
        .isRejected("the scale has shape [2]");
  }
}
