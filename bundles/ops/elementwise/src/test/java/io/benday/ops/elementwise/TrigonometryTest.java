package io.benday.ops.elementwise;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrigonometryTest {
  /** The expected values are Python's. */
  @ParameterizedTest
  @CsvSource({
    "Tan, 0.5, 0.5463024898437905",
    "Asin, 0.5, 0.5235987755982989",
    "Acos, 0.5, 1.0471975511965979",
    "Atan, 0.5, 0.4636476090008061",
    "Sinh, 0.5, 0.5210953054937474",
    "Cosh, 0.5, 1.1276259652063807",
    "Asinh, -0.5, -0.48121182505960347",
    "Asinh, 1e200, 461.2101657793691",
    "Acosh, 1.5, 0.9624236501192069",
    "Acosh, 1e200, 461.2101657793691",
    "Acosh, -3, NaN",
    "Atanh, 0.5, 0.5493061443340548",
    "Atanh, -1, -Infinity"
  })
  void values(String op, double x, double y) {
    OpCheck.of(op).on(Tensor.of(new double[] {x})).gives(Tensor.of(new double[] {y}));
  }
}
