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
    "halves, gradient of input 0",
    "silent, against central differences",
    "unchained, is no gradient for",
    "narrow, gradients are checked in float64"
  })
  void findsAFaultInTheOp(String fault, String message) {
    assertThatThrownBy(() -> TWICE.with("fault", fault).gives(DOUBLED).hasCorrectGradient())
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(message);
  }

  @Test
  void saysWhereAndHowManyElementsDiffer() {
    OpCheck matrix = TWICE.on(Tensor.of(new float[] {1, 2, 3, 4}, 2, 2));
    assertThatThrownBy(() -> matrix.gives(Tensor.of(new float[] {2, 4, 7, 9}, 2, 2)))
        .hasMessageContaining("element 2 at [1, 0]: expected 7.0, but got 6.0 (2 of 4 differ)");
  }

  @Test
  void typesAloneCannotBeRun() {
    OpCheck typed = TWICE.onTypes("float32[2]");
    assertThatThrownBy(() -> typed.gives(DOUBLED)).hasMessageContaining("use on()");
    assertThatThrownBy(typed::hasCorrectGradient).hasMessageContaining("use on()");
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
