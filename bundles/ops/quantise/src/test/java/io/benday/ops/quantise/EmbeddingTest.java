package io.benday.ops.quantise;

import static io.benday.ops.quantise.Data.microsoft;
import static io.benday.ops.quantise.Data.scale;
import static io.benday.ops.quantise.Data.tensor;
import static io.benday.ops.quantise.Data.uint8;

import org.junit.jupiter.api.Test;

/** Expected values are those of ONNX Runtime 1.26. */
class EmbeddingTest {
  @Test
  void dequantisesEachTableWithItsOwnScale() {
    microsoft("QEmbedLayerNormalization")
        .with("epsilon", 0.25f)
        .on(
            tensor("int32[1,2] = [1, 0]"),
            tensor("int32[1,2] = [0, 1]"),
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            tensor("uint8[2,3] = [9, 77, 140, 18, 0, 255]"),
            tensor("uint8[2,3] = [1, 35, 69, 103, 137, 171]"),
            tensor("uint8[3] = [200, 100, 150]"),
            tensor("uint8[3] = [4, 250, 77]"),
            tensor("int32[1,2] = [1, 0]"),
            scale(0.02),
            scale(0.03),
            scale(0.05),
            scale(0.01),
            scale(0.004),
            uint8(100),
            uint8(120),
            uint8(90),
            uint8(3),
            uint8(128))
        .gives(
            tensor(
                "float32[1,2,3] = [-2.5939488, 0.23962373, 1.73788, -0.79238915, -0.61096776, 1.6826093]"),
            tensor("int32[1] = [1]"));
  }

  @Test
  void needsNoSegments() {
    microsoft("QEmbedLayerNormalization")
        .with("epsilon", 0.25f)
        .on(
            tensor("int32[1,2] = [1, 0]"),
            null,
            tensor("uint8[2,3] = [255, 0, 17, 128, 90, 201]"),
            tensor("uint8[2,3] = [9, 77, 140, 18, 0, 255]"),
            null,
            tensor("uint8[3] = [200, 100, 150]"),
            tensor("uint8[3] = [4, 250, 77]"),
            tensor("int32[1,2] = [1, 0]"),
            scale(0.02),
            scale(0.03),
            null,
            scale(0.01),
            scale(0.004),
            uint8(100),
            uint8(120),
            null,
            uint8(3),
            uint8(128))
        .gives(
            tensor(
                "float32[1,2,3] = [-2.3573809, 0.099132836, 1.7742635, 0.14131656, -0.8120518, 1.2906207]"),
            tensor("int32[1] = [1]"));
  }
}
