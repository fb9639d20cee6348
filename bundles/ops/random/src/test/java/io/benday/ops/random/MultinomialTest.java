package io.benday.ops.random;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class MultinomialTest {
  private static final float NEVER = Float.NEGATIVE_INFINITY;
  private static final OpCheck PICK = OpCheck.of(PickClasses.ID);

  @Test
  void eachClassGetsItsShareOfTheNoise() {
    // The shares are 0, 1/4, 0, 3/4 and 0, though the exponentials themselves would overflow.
    Tensor logits =
        Tensor.of(new float[] {NEVER, 1000, NEVER, 1000 + (float) Math.log(3), NEVER}, 1, 5);
    PICK.on(logits, Tensor.of(new float[] {0, 0.24f, 0.26f, Math.nextDown(1f)}, 1, 4))
        .gives(Tensor.of(new long[] {1, 1, 3, 3}, 1, 4));
  }

  @Test
  void refusesARowWithNoPossibleClass() {
    PICK.on(Tensor.of(new float[] {NEVER}, 1, 1), Tensor.of(new float[1], 1, 1))
        .isRejected("no class can be drawn");
  }

  @Test
  void givesInt32UnlessToldOtherwise() {
    OpCheck draw = OpCheck.of("Multinomial").with("sample_size", 5).onTypes("float32[?,3]");
    draw.infers("int32[?,5]");
    draw.with("dtype", DataType.INT64.onnxCode()).infers("int64[?,5]");
    draw.with("dtype", DataType.FLOAT32.onnxCode()).isRejected("int32 or int64");
  }
}
