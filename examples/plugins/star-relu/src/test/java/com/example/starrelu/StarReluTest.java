package com.example.starrelu;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class StarReluTest {
  @Test
  void squaresWhatIsPositive() {
    OpCheck.of(new StarRelu())
        .on(floats(-2, 0.5f, 3), floats(2), floats(-1))
        .gives(floats(-1, -0.5f, 17))
        .hasCorrectGradient();
  }

  @Test
  void keepsOpenDimensions() {
    OpCheck.of(new StarRelu())
        .onTypes("float16[?,3]", "float16[]", "float16[1,1]")
        .infers("float16[?,3]");
  }

  @Test
  void rejectsAScaleOrBiasThatDoesNotFit() {
    OpCheck check = OpCheck.of(new StarRelu());
    check.onTypes("float32[3]", "float32[3]", "float32[]").isRejected("one element");
    check.onTypes("float32[3]", "float32[]", "float32[1,1]").isRejected("no more axes");
    check.onTypes("float32[3]", "float64[]", "float32[]").isRejected("must be of type float32");
  }

  private static Tensor floats(float... values) {
    return Tensor.of(values);
  }
}
