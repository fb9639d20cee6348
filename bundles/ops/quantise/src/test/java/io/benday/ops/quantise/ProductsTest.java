package io.benday.ops.quantise;

import static io.benday.ops.quantise.Data.microsoft;
import static io.benday.ops.quantise.Data.scale;
import static io.benday.ops.quantise.Data.tensor;
import static io.benday.ops.quantise.Data.uint8;

import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are those of ONNX Runtime 1.26. */
class ProductsTest {
  @Test
  void subtractsAZeroPointForEachColumn() {
    OpCheck.of("MatMulInteger")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            tensor("int8[3,2] = [-60, 63, 5, -7, 33, 1]"),
            uint8(100),
            tensor("int8[2] = [3, -4]"))
        .gives(tensor("int32[2,2] = [-12455, 10270, 1246, 2411]"));
  }

  @Test
  void broadcastsBatches() {
    OpCheck.of("MatMulInteger")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            tensor("uint8[2,3,1] = [1, 2, 3, 200, 100, 50]"),
            uint8(7))
        .gives(tensor("int32[2,2,1] = [264, 869, 49400, 42200]"));
  }

  @Test
  void sumsExactlyBeyondThePrecisionOfFloats() {
    int depth = 1001;
    OpCheck.of("MatMulInteger")
        .on(Data.filled(255, 1, depth), Data.filled(255, depth, 1))
        .gives(tensor("int32[1,1] = [" + 255 * 255 * depth + "]"));
  }

  @Test
  void requantisesAProduct() {
    OpCheck.of("QLinearMatMul")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.02),
            uint8(100),
            tensor("int8[3,2] = [-60, 63, 5, -7, 33, 1]"),
            tensor("float32[2] = [0.011, 0.023]"),
            tensor("int8[2] = [0, 0]"),
            scale(0.05),
            uint8(128))
        .gives(tensor("uint8[2,2] = [73, 224, 135, 146]"));
  }

  @Test
  void addsAnIntegerBiasInGemm() {
    microsoft("QGemm")
        .with("transB", 1)
        .with("alpha", 0.5f)
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.02),
            uint8(100),
            tensor("int8[2,3] = [-60, 63, 5, -7, 33, 1]"),
            tensor("float32[2] = [0.011, 0.023]"),
            tensor("int8[2] = [0, 0]"),
            tensor("int32[2] = [500, -900]"))
        .gives(tensor("float32[2,2] = [-1.7066499, -1.23464, -0.14355, -0.30475]"));
  }

  @Test
  void scalesSumsToFloats() {
    microsoft("MatMulIntegerToFloat")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            tensor("int8[3,2] = [-60, 63, 5, -7, 33, 1]"),
            scale(0.02),
            tensor("float32[2] = [0.011, 0.023]"),
            uint8(100),
            null,
            tensor("float32[2] = [1, -1]"))
        .gives(tensor("float32[2,2] = [-1.7585797, 3.7757196, 1.35266, -0.10990006]"));
  }

  @Test
  void quantisesTheLeftSideAsItRuns() {
    microsoft("DynamicQuantizeMatMul")
        .on(
            tensor("float32[2,3] = [-3.3, 0.4, 7, 1.1, -9, 2.6]"),
            tensor("int8[3,2] = [-60, 63, 5, -7, 33, 1]"),
            tensor("float32[2] = [0.011, 0.023]"))
        .gives(tensor("float32[2,2] = [4.7664943, -4.7176156, -0.30506667, 3.1402667]"));
  }

  @Test
  void centresFourBitWeightsOnEight() {
    microsoft("MatMulNBits")
        .with("K", 13)
        .with("N", 2)
        .with("bits", 4)
        .with("block_size", 16)
        .on(
            tensor("float32[1,13] = [1, -2, 3, 0.5, 4, -1, 2, 7, -3, 1, 0.25, 6, -5]"),
            tensor(
                "uint8[2,1,8] = [1, 35, 69, 103, 137, 171, 205, 239, 250, 9, 77, 140, 18, 0, 255, 96]"),
            tensor("float32[2] = [0.5, 0.25]"))
        .gives(tensor("float32[1,2] = [-24.125, -13.75]"));
  }

  @Test
  void unpacksFourBitZeroPoints() {
    microsoft("MatMulNBits")
        .with("K", 13)
        .with("N", 2)
        .with("bits", 4)
        .with("block_size", 16)
        .on(
            tensor("float32[1,13] = [1, -2, 3, 0.5, 4, -1, 2, 7, -3, 1, 0.25, 6, -5]"),
            tensor(
                "uint8[2,1,8] = [1, 35, 69, 103, 137, 171, 205, 239, 250, 9, 77, 140, 18, 0, 255, 96]"),
            tensor("float32[2] = [0.5, 0.25]"),
            tensor("uint8[2] = [3, 12]"))
        .gives(tensor("float32[1,2] = [10.25, -27.5]"));
  }

  @Test
  void refusesFloatCodes() {
    OpCheck.of("MatMulInteger").onTypes("float32[2,3]", "int8[3,2]").isRejected("int8 or uint8");
  }

  @Test
  void refusesUnequalDepths() {
    OpCheck.of("MatMulInteger")
        .onTypes("uint8[2,3]", "int8[4,2]")
        .isRejected("inner dimensions differ");
  }
}
