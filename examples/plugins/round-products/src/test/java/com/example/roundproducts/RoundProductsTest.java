package com.example.roundproducts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundProductsTest {
  private static final String LAYER =
      """
      input x: float32[batch,2]
      constant w: float32[1,2] = [1, 1]
      product = Gemm(x, w) transB=1
      y = Relu(product)
      output y
      """;

  @Test
  void roundsProductsAlone() {
    TransformCheck.of(new RoundProducts())
        .on(PlainCompilation.of(LAYER).withOption("roundProducts", "float16"))
        .rewritesTo(
            """
            product = Gemm(x, w) transB=1
            narrow = Cast(product) to=10
            wide = Cast(narrow) to=1
            y = Relu(wide)
            """);
  }

  @Test
  void waitsToBeAsked() {
    TransformCheck.of(new RoundProducts()).on(LAYER).changesNothing();
  }

  @Test
  void leavesOtherTypesAlone() {
    String doubles = LAYER.replace("float32", "float64");
    TransformCheck.of(new RoundProducts())
        .on(PlainCompilation.of(doubles).withOption("roundProducts", "float16"))
        .changesNothing();
  }

  /** Between 4096 and 8192, float16 counts in fours and bfloat16 in steps of 32. */
  @ParameterizedTest
  @CsvSource({"off, 4107", "float16, 4108", "bfloat16, 4096"})
  void losesWhatTheNarrowTypeCannotHold(String precision, float expected) {
    try (InferenceSession session = open(precision)) {
      assertThat(session.run(new float[] {4096, 11}, 1, 2).floats()).containsExactly(expected);
    }
  }

  @Test
  void refusesOtherPrecisions() {
    assertThatThrownBy(() -> open("int8"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("'roundProducts' must be one of OFF, FLOAT16, BFLOAT16");
  }

  private static InferenceSession open(String precision) {
    return InferenceSession.open(
        Model.of(GraphText.parse(LAYER)),
        SessionOptions.defaults().with("roundProducts", precision));
  }
}
