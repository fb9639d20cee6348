package io.benday.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpCheckTest {
  private static final OpCheck TWICE = OpCheck.of(new Twice()).on(Tensor.of(new float[] {1, -2}));
  private static final Tensor DOUBLED = Tensor.of(new float[] {2, -4});

  @Test
  void passesACorrectOp() {
    TWICE.gives(DOUBLED).hasCorrectGradient();
    TWICE.onTypes("float16[?,3]").infers("float16[?,3]");
    TWICE.onTypes("int64[1] = [1]").isRejected("floating-point");
  }

  @ParameterizedTest
  @CsvSource({
    "guesses, inferred float32[1]",
    "scribbles, has written to input 0",
    "vanishes, folded",
    "halves, gradient of input 0"
  })
  void findsAFaultInTheOp(String fault, String message) {
    assertThatThrownBy(() -> TWICE.with("fault", fault).gives(DOUBLED).hasCorrectGradient())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(message);
  }

  @Test
  void failsAWrongExpectation() {
    assertThatThrownBy(() -> TWICE.gives(Tensor.of(new float[] {2, Float.NaN})))
        .hasMessageContaining("element 1");
    assertThatThrownBy(() -> TWICE.gives(DOUBLED.reshape(Shape.of(1, 2))))
        .hasMessageContaining("expected float32[1,2]");
    assertThatThrownBy(() -> TWICE.infers("float32[?]")).hasMessageContaining("but inferred");
    assertThatThrownBy(() -> TWICE.isRejected("anything")).hasMessageContaining("not rejected");
  }
}
