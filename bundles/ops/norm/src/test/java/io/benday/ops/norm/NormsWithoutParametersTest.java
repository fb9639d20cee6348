package io.benday.ops.norm;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class NormsWithoutParametersTest {
  @Test
  void lrnTakesHalvesWhoseSquaresOverflowAndAnyWindow() {
    OpCheck.of("LRN")
        .with("size", 1L << 40)
        .with("alpha", 0x1p40f)
        .with("beta", 0.5f)
        .with("bias", 0f)
        .on(Tensor.of(new float[] {300, 400}, 1, 2, 1).cast(DataType.FLOAT16))
        .gives(Tensor.of(new float[] {0.6f, 0.8f}, 1, 2, 1).cast(DataType.FLOAT16));
  }

  @Test
  void hardmaxMarksTheFirstGreatest() {
    OpCheck.of("Hardmax")
        .on(Tensor.of(new float[] {1, 3, 3, -1, -2, -3}, 2, 3))
        .gives(Tensor.of(new float[] {0, 1, 0, 1, 0, 0}, 2, 3));
  }

  @Test
  void anEvenNeighbourhoodReachesFurtherUp() {
    OpCheck.of("LRN")
        .with("size", 2)
        .with("alpha", 2f)
        .with("beta", 1f)
        .on(Tensor.of(new float[] {1, 2, 3}, 1, 3, 1))
        .gives(Tensor.of(new float[] {1f / 6, 2f / 14, 3f / 10}, 1, 3, 1));
  }

  @Test
  void meanAndVarianceAreEachChannels() {
    OpCheck.of("MeanVarianceNormalization")
        .on(Tensor.of(new float[] {1, 5, 30, 10}, 1, 2, 1, 2))
        .gives(Tensor.of(new float[] {-1, 1, 1, -1}, 1, 2, 1, 2));
  }
}
