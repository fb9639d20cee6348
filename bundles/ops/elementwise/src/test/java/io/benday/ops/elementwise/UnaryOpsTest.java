package io.benday.ops.elementwise;

import static io.benday.internal.testing.TestData.floats;
import static io.benday.internal.testing.TestData.longs;
import static io.benday.internal.testing.TestData.tensor;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnaryOpsTest {
  private static final Tensor X = floats(-4, -0.5, 0, 1.5, 4);

  /** Transcendental values are PyTorch's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Sigmoid         | 0.01798621, 0.3775407, 0.5, 0.8175745, 0.9820138
          Tanh            | -0.9993293, -0.4621172, 0, 0.9051483, 0.9993293
          Exp             | 0.01831564, 0.6065307, 1, 4.481689, 54.59815
          Log             | NaN, NaN, -Infinity, 0.4054651, 1.386294
          Sqrt            | NaN, NaN, 0, 1.224745, 2
          Sin             | 0.7568025, -0.4794255, 0, 0.997495, -0.7568025
          Cos             | -0.6536436, 0.8775826, 1, 0.0707372, -0.6536436
          Erf             | -1, -0.5204999, 0, 0.9661051, 1
          Gelu            | -0.000126685, -0.1542688, 0, 1.399789, 3.999873
          HardSwish       | 0, -0.2083333, 0, 1.125, 4
          HardSigmoid     | 0, 0.4, 0.5, 0.8, 1
          Elu             | -0.9816844, -0.3934693, 0, 1.5, 4
          Selu            | -1.725899, -0.6917582, 0, 1.576051, 4.202804
          Softplus        | 0.01814993, 0.474077, 0.6931472, 1.701413, 4.01815
          Softsign        | -0.8, -0.3333333, 0, 0.6, 0.8
          Mish            | -0.07259174, -0.2207438, 0, 1.403378, 3.997413
          Swish           | -0.07194484, -0.1887703, 0, 1.226362, 3.928055
          Relu            | 0, 0, 0, 1.5, 4
          LeakyRelu       | -0.04, -0.005, 0, 1.5, 4
          ThresholdedRelu | 0, 0, 0, 1.5, 4
          Neg             | 4, 0.5, 0, -1.5, -4
          Abs             | 4, 0.5, 0, 1.5, 4
          Sign            | -1, -1, 0, 1, 1
          Reciprocal      | -0.25, -2, Infinity, 0.6666667, 0.25
          Floor           | -4, -1, 0, 1, 4
          Ceil            | -4, 0, 0, 2, 4
          Round           | -4, 0, 0, 2, 4
          """)
  void computesItsFunctionInEveryFloatType(String op, String elements) {
    Tensor expected = tensor("float32[5]", elements);
    for (DataType type : List.of(DataType.FLOAT32, DataType.FLOAT16, DataType.BFLOAT16)) {
      OpCheck.of(op).opset(24).on(X.cast(type)).gives(expected.cast(type));
    }
    OpCheck.of(op).opset(24).on(floats()).gives(floats());
  }

  @Test
  void attributesShapeTheCurve() {
    OpCheck.of("Gelu")
        .with("approximate", "tanh")
        .on(X)
        .gives(floats(-7.024595e-05, -0.154286, 0, 1.399572, 3.99993));
    OpCheck.of("Gelu").with("approximate", "fast").on(X).isRejected("'none' or 'tanh'");
    OpCheck.of("Celu").with("alpha", 2f).on(X).gives(floats(-1.729329, -0.4423984, 0, 1.5, 4));
    OpCheck.of("HardSigmoid")
        .with("alpha", 0.5f)
        .with("beta", 0.25f)
        .on(X)
        .gives(floats(0, 0, 0.25, 1, 1));
    OpCheck.of("ThresholdedRelu").with("alpha", 1.5f).on(X).gives(floats(0, 0, 0, 0, 4));
  }

  /** The values are those of C's erf and erfc. */
  @ParameterizedTest
  @CsvSource({
    "1e-10, 1.1283791670955126e-10, 0.999999999887162",
    "0.5, 0.5204998778130465, 0.4795001221869535",
    "1, 0.8427007929497149, 0.15729920705028513",
    "1.999, 0.9953015566513705, 0.004698443348629488",
    "2, 0.9953222650189527, 0.004677734981047265",
    "4, 0.9999999845827421, 1.541725790028002e-08",
    "20, 1, 5.3958656116079005e-176"
  })
  void erfIsGoodToDoublePrecision(double x, double erf, double erfc) {
    assertThat(SpecialFunctions.erf(x)).isCloseTo(erf, withinPercentage(1e-13));
    assertThat(SpecialFunctions.erf(-x)).isCloseTo(-erf, withinPercentage(1e-13));
    assertThat(SpecialFunctions.erfc(x)).isCloseTo(erfc, withinPercentage(1e-10));
  }

  @Test
  void extremeInputsDoNotOverflow() {
    Tensor extremes = floats(-1000, 1000, Double.NaN);
    OpCheck.of("Sigmoid").on(extremes).gives(floats(0, 1, Double.NaN));
    OpCheck.of("Erf").on(extremes).gives(floats(-1, 1, Double.NaN));
    for (String op : List.of("Softplus", "Mish", "Gelu", "Relu", "HardSwish")) {
      OpCheck.of(op).on(extremes).gives(floats(0, 1000, Double.NaN));
    }
  }

  @Test
  void integersStayExact() {
    long big = (1L << 60) + 1;
    OpCheck.of("Neg").on(longs(big, -3)).gives(longs(-big, 3));
    OpCheck.of("Abs").on(longs(-big, 3)).gives(longs(big, 3));
    OpCheck.of("Relu").on(longs(big, -3)).gives(longs(big, 0));
    Tensor huge = tensor("uint64[1]", "18446744073709551615");
    OpCheck.of("Abs").on(huge).gives(huge);
    OpCheck.of("Sign").on(huge).gives(tensor("uint64[1]", "1"));
    OpCheck.of("Sqrt").on(longs(4)).isRejected("floating-point");
  }

  @Test
  void clipTakesItsBoundsAsTheOpsetSays() {
    OpCheck.of("Clip")
        .opset(6)
        .with("min", 0f)
        .with("max", 2f)
        .on(X)
        .gives(floats(0, 0, 0, 1.5, 2));
    OpCheck.of("Clip").on(X, null, tensor("float32[]", "1")).gives(floats(-4, -0.5, 0, 1, 1));
    OpCheck.of("Clip").on(X).gives(X);
    OpCheck.of("Clip").with("min", 0f).on(X).isRejected("the bounds are inputs");
    OpCheck.of("Clip")
        .on(longs(-5, Long.MAX_VALUE - 1), longs(0))
        .gives(longs(0, Long.MAX_VALUE - 1));
    OpCheck.of("Clip").on(X, X).isRejected("must be a scalar");
  }

  @Test
  void clipGivesTheMaximumWhereItsBoundsCross() {
    OpCheck.of("Clip")
        .on(floats(0, 9, Double.NaN), floats(5), floats(2))
        .gives(floats(2, 2, Double.NaN));
  }

  @Test
  void predicatesGiveBooleans() {
    Tensor odd = tensor("float32[4]", "NaN, Infinity, -Infinity, 1");
    OpCheck.of("IsNaN").on(odd).gives(tensor("bool[4]", "true, false, false, false"));
    OpCheck.of("IsInf").on(odd).gives(tensor("bool[4]", "false, true, true, false"));
    OpCheck.of("IsInf")
        .with("detect_positive", 0)
        .on(odd)
        .gives(tensor("bool[4]", "false, false, true, false"));
    OpCheck.of("Not").on(tensor("bool[2]", "true, false")).gives(tensor("bool[2]", "false, true"));
  }
}
