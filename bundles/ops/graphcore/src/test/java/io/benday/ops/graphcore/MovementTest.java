package io.benday.ops.graphcore;

import static io.benday.internal.testing.TestData.wave;
import static io.benday.ops.graphcore.Data.floats;
import static io.benday.ops.graphcore.Data.graphcore;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.ir.Attribute;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are PyTorch's. */
class MovementTest {
  @Test
  void attributesStandForTheStandardInputs() {
    graphcore("Slice")
        .with("starts", new long[] {-2})
        .with("ends", new long[] {9})
        .with("axes", new long[] {1})
        .on(wave(3, 3))
        .gives(
            Tensor.of(
                new float[] {-0.956635f, -0.165604f, -0.091907f, -0.975626f, 0.887157f, -0.571926f},
                3,
                2));
    graphcore("Reshape")
        .with("shape", new long[] {0, -1})
        .on(wave(2, 1, 2))
        .gives(Tensor.of(new float[] {-0.756802f, -0.550686f, 0.898708f, 0.319098f}, 2, 2));
    graphcore("Reverse")
        .with("dimensions", new long[] {0})
        .on(wave(2, 2))
        .gives(Tensor.of(new float[] {0.898708f, 0.319098f, -0.756802f, -0.550686f}, 2, 2));
    graphcore("Subsample")
        .with("strides", new long[] {2, 3})
        .on(wave(3, 3))
        .gives(Tensor.of(new float[] {0.412118f, 0.343315f}, 2, 1));
    graphcore("DepthToSpace")
        .with("blocksize", 2)
        .with("mode", "CRD")
        .on(wave(1, 4, 1, 1))
        .gives(Tensor.of(new float[] {-0.756802f, -0.550686f, 0.898708f, 0.319098f}, 1, 1, 2, 2));
  }

  @Test
  void aWindowIsReadWhereTheIndexSays() {
    graphcore("DynamicSlice")
        .with("axes", new long[] {0, 1})
        .with("sizes", new long[] {2, 1})
        .on(wave(3, 3), Tensor.of(new int[] {1, 2}))
        .gives(Tensor.of(new float[] {-0.975626f, -0.571926f}, 2, 1));
  }

  @Test
  void aWindowIsReplacedAddedToOrZeroed() {
    graphcore("DynamicUpdate")
        .with("axes", new long[] {0, 1})
        .with("sizes", new long[] {2, 1})
        .on(wave(3, 3), Tensor.of(new int[] {1, 2}), wave(2, 1))
        .gives(
            Tensor.of(
                new float[] {
                  0.412118f,
                  -0.956635f,
                  -0.165604f,
                  0.999309f,
                  -0.091907f,
                  0.909297f,
                  0.343315f,
                  0.887157f,
                  -0.529836f
                },
                3,
                3));
    graphcore("DynamicAdd")
        .with("axes", new long[] {0, 1})
        .with("sizes", new long[] {2, 1})
        .on(wave(3, 3), Tensor.of(new int[] {1, 2}), wave(2, 1))
        .gives(
            Tensor.of(
                new float[] {
                  0.412118f,
                  -0.956635f,
                  -0.165604f,
                  0.999309f,
                  -0.091907f,
                  -0.066329f,
                  0.343315f,
                  0.887157f,
                  -1.101762f
                },
                3,
                3));
    graphcore("DynamicZero")
        .with("axes", new long[] {0, 1})
        .with("sizes", new long[] {2, 1})
        .on(wave(3, 3), Tensor.of(new int[] {1, 2}))
        .gives(
            Tensor.of(
                new float[] {
                  0.412118f,
                  -0.956635f,
                  -0.165604f,
                  0.999309f,
                  -0.091907f,
                  0f,
                  0.343315f,
                  0.887157f,
                  0f
                },
                3,
                3));
  }

  @Test
  void aWindowMustLieWithinItsTensor() {
    OpCheck slice =
        graphcore("DynamicSlice")
            .with("axes", new long[] {0})
            .with("sizes", new long[] {2})
            .on(wave(3), Tensor.of(new int[] {2}));
    assertThatThrownBy(slice::results).hasMessageContaining("index 3");
  }

  @Test
  void runsOfRowsAreCopied() {
    graphcore("SequenceSlice")
        .on(
            wave(3, 1),
            wave(4, 1),
            Tensor.of(new int[] {2, 1}),
            Tensor.of(new int[] {1, 0}),
            Tensor.of(new int[] {0, 3}))
        .gives(Tensor.of(new float[] {-0.999923f, 0.116549f, 0.898708f, 0.14112f}, 4, 1));
    graphcore("SequenceSlice")
        .with("zeroUnused", 1)
        .on(
            wave(3, 1),
            wave(2, 1),
            Tensor.of(new int[] {1}),
            Tensor.of(new int[] {2}),
            Tensor.of(new int[] {1}))
        .gives(Tensor.of(new float[] {0f, 0.116549f}, 2, 1));
  }

  @Test
  void theLstmHasTheForgetGateFirst() {
    graphcore("LSTM")
        .on(wave(2, 1, 3), wave(4, 5, 2), wave(4, 2), wave(2, 1, 2))
        .gives(
            Tensor.of(new float[] {0.226904f, -0.144517f, 0.179108f, -0.314001f}, 2, 1, 2),
            Tensor.of(new float[] {0.654268f, -0.403852f}, 1, 2));
  }

  @Test
  void aCallRunsItsCallee() {
    Graph callee =
        GraphText.parse("input a: float32[2]\ninput b: float32[2]\ny = Sub(a, b)\noutput y");
    OpCheck call = graphcore("Call").with("callee", new Attribute.OfGraph(callee));
    call.on(floats(5, 1), floats(2, 4)).gives(floats(3, -3));
    call.on(floats(5, 1)).isRejected("has 2 inputs, but is given 1");
  }
}
