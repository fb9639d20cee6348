package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class PoolingTest {
  private static final OpCheck MAX = OpCheck.of("MaxPool").with("kernel_shape", new long[] {2});
  private static final OpCheck AVERAGE =
      OpCheck.of("AveragePool").with("kernel_shape", new long[] {3});

  @Test
  void paddingNeverWinsAMaximum() {
    MAX.with("pads", new long[] {1, 1})
        .on(Tensor.of(new float[] {-3, -5}, 1, 1, 2))
        .gives(
            Tensor.of(new float[] {-3, -3, -5}, 1, 1, 3), Tensor.of(new long[] {0, 0, 1}, 1, 1, 3));
  }

  @Test
  void maxPoolDilatesAndRoundsUp() {
    Tensor x = Tensor.of(new float[] {1, 5, 2, 4, 3}, 1, 1, 5);
    MAX.with("dilations", new long[] {2}).on(x).gives(Tensor.of(new float[] {2, 5, 3}, 1, 1, 3));
    MAX.with("strides", new long[] {2})
        .with("ceil_mode", true)
        .on(x)
        .gives(Tensor.of(new float[] {5, 4, 3}, 1, 1, 3));
  }

  @Test
  void indicesCountAcrossChannelsInEitherOrder() {
    OpCheck pool =
        MAX.with("kernel_shape", new long[] {2, 3})
            .on(Tensor.of(new float[] {0, 9, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0}, 1, 2, 2, 3));
    Tensor maxima = Tensor.of(new float[] {9, 8}, 1, 2, 1, 1);
    pool.gives(maxima, Tensor.of(new long[] {1, 9}, 1, 2, 1, 1));
    pool.with("storage_order", 1).gives(maxima, Tensor.of(new long[] {2, 7}, 1, 2, 1, 1));
  }

  @Test
  void aNanIsNotHidden() {
    MAX.on(Tensor.of(new float[] {1, Float.NaN, 2}, 1, 1, 3))
        .gives(Tensor.of(new float[] {Float.NaN, Float.NaN}, 1, 1, 2));
  }

  @Test
  void maxPoolTakesBytesSinceOpset12() {
    OpCheck pool = MAX.on(Tensor.of(new float[] {-7, -2}, 1, 1, 2).cast(DataType.INT8));
    pool.gives(Tensor.of(new float[] {-2}, 1, 1, 1).cast(DataType.INT8));
    pool.opset(11).isRejected("floating-point");
  }

  @Test
  void theGradientGoesToTheFirstOfEqualMaxima() {
    OpCheck.of(OpId.benday("MaxPoolGrad"))
        .with("kernel_shape", new long[] {2})
        .on(
            Tensor.of(new float[] {1, 10, 100}, 1, 1, 3),
            Tensor.of(new float[] {0, 5, 5, 5}, 1, 1, 4))
        .gives(Tensor.of(new float[] {0, 11, 100, 0}, 1, 1, 4));
  }

  @Test
  void anAverageCountsPadsOnRequestButNeverTheOverhang() {
    OpCheck pool =
        AVERAGE
            .with("strides", new long[] {2})
            .with("pads", new long[] {1, 1})
            .with("ceil_mode", true)
            .on(Tensor.of(new float[] {3, 6, 9, 12}, 1, 1, 4));
    pool.gives(Tensor.of(new float[] {4.5f, 9, 12}, 1, 1, 3));
    pool.with("count_include_pad", true).gives(Tensor.of(new float[] {3, 9, 6}, 1, 1, 3));
  }

  @Test
  void theGradientOfAnAverageIsSharedOut() {
    OpCheck.of(OpId.benday("AveragePoolGrad"))
        .with("kernel_shape", new long[] {2})
        .on(Tensor.of(new float[] {2, 20}, 1, 1, 2), Tensor.of(new long[] {1, 1, 3}))
        .gives(Tensor.of(new float[] {1, 11, 10}, 1, 1, 3));
  }

  @Test
  void globalPoolsCoverEachChannel() {
    Tensor x = Tensor.of(new float[] {1, 2, 3, 6, -4, -1, -2, -1}, 1, 2, 2, 2);
    OpCheck.of("GlobalAveragePool").on(x).gives(Tensor.of(new float[] {3, -2}, 1, 2, 1, 1));
    OpCheck.of("GlobalMaxPool").on(x).gives(Tensor.of(new float[] {6, -1}, 1, 2, 1, 1));
  }

  @Test
  void keepsWhatIsKnown() {
    MAX.onTypes("float32[?,3,8]").infers("float32[?,3,7]", "int64[?,3,7]");
    OpCheck.of("GlobalAveragePool").onTypes("float32[?,3,?,?]").infers("float32[?,3,1,1]");
  }

  @Test
  void rejectsMisfits() {
    AVERAGE.onTypes("float32[1,1,2]").isRejected("kernel [3]");
    AVERAGE.onTypes("float32[1,1,8,8]").isRejected("[8,8]");
    AVERAGE
        .with("kernel_shape", new long[] {-1})
        .onTypes("float32[1,1,8]")
        .isRejected("must be positive");
  }
}
