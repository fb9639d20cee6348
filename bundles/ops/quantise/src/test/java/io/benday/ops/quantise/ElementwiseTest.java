package io.benday.ops.quantise;

import static io.benday.ops.quantise.Data.microsoft;
import static io.benday.ops.quantise.Data.scale;
import static io.benday.ops.quantise.Data.tensor;
import static io.benday.ops.quantise.Data.uint8;

import org.junit.jupiter.api.Test;

/** Expected values are those of ONNX Runtime 1.26. */
class ElementwiseTest {
  @Test
  void adds() {
    microsoft("QLinearAdd")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.031),
            uint8(100),
            tensor("uint8[3] = [4, 250, 77]"),
            scale(0.017),
            uint8(30),
            scale(0.047),
            uint8(90))
        .gives(tensor("uint8[2,3] = [183, 104, 52, 99, 163, 174]"));
  }

  @Test
  void multiplies() {
    microsoft("QLinearMul")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.031),
            uint8(100),
            tensor("uint8[3] = [4, 250, 77]"),
            scale(0.017),
            uint8(30),
            scale(0.047),
            uint8(90))
        .gives(tensor("uint8[2,3] = [45, 0, 46, 82, 65, 143]"));
  }

  @Test
  void leaks() {
    microsoft("QLinearLeakyRelu")
        .with("alpha", 0.2f)
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.031),
            uint8(100),
            scale(0.047),
            uint8(90))
        .gives(tensor("uint8[2,3] = [192, 77, 79, 108, 89, 157]"));
  }

  @Test
  void takesTheSigmoid() {
    microsoft("QLinearSigmoid")
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.031),
            uint8(100),
            scale(0.004),
            uint8(0))
        .gives(tensor("uint8[2,3] = [248, 11, 18, 176, 106, 240]"));
  }

  @Test
  void takesTheSoftmax() {
    microsoft("QLinearSoftmax")
        .with("axis", -1)
        .with("opset", 13)
        .on(
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.031),
            uint8(100),
            scale(0.00390625),
            uint8(0))
        .gives(tensor("uint8[2,3] = [255, 0, 0, 23, 7, 225]"));
  }

  @Test
  void joinsOnOneScale() {
    microsoft("QLinearConcat")
        .with("axis", 0)
        .on(
            scale(0.047),
            uint8(90),
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.031),
            uint8(100),
            tensor("uint8[1,3] = [4, 250, 77]"),
            scale(0.017),
            uint8(30))
        .gives(tensor("uint8[3,3] = [192, 24, 35, 108, 83, 157, 81, 170, 107]"));
  }

  @Test
  void selects() {
    microsoft("QLinearWhere")
        .on(
            tensor("bool[3] = [true, false, true]"),
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            scale(0.031),
            uint8(100),
            tensor("uint8[3] = [4, 250, 77]"),
            scale(0.017),
            uint8(30),
            scale(0.047),
            uint8(90))
        .gives(tensor("uint8[2,3] = [192, 170, 35, 108, 170, 157]"));
  }
}
