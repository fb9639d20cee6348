package io.benday.cli.cases;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToleranceTest {
  private static final Tensor ONE = Tensor.of(new float[] {1});
  private static final Tensor TWO = Tensor.of(new float[] {2});

  private static Optional<String> difference(Datum expected, Datum actual) {
    return Tolerance.DEFAULT.difference(expected, actual);
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 1000.9, true",
    "1000, 1001.1, false",
    "0, 9e-8, true",
    "0, 2e-7, false",
    "NaN, NaN, true",
    "NaN, 0, false",
    "0, NaN, false",
    "Infinity, Infinity, true",
    "Infinity, -Infinity, false",
    "Infinity, 1e300, false"
  })
  void comparesValues(double expected, double actual, boolean agree) {
    Optional<String> difference =
        difference(Tensor.of(new double[] {expected}), Tensor.of(new double[] {actual}));

    assertThat(difference.isEmpty()).isEqualTo(agree);
  }

  @Test
  void tellsLargeIntegersApart() {
    Tensor even = Tensor.of(new long[] {1L << 60});
    Tensor odd = Tensor.of(new long[] {(1L << 60) + 1});

    assertThat(new Tolerance(0, 0).difference(even, odd)).isPresent();
  }

  @Test
  void typesAndStringsMustBeEqual() {
    assertThat(difference(ONE, ONE.cast(DataType.FLOAT64)))
        .contains("is float64[1], expected float32[1]");
    assertThat(difference(Tensor.of(new String[] {"a"}), Tensor.of(new String[] {"b"})))
        .isPresent();
  }

  @Test
  void looksInsideSequencesAndOptionals() {
    SequenceType list = new SequenceType(ONE.type());
    OptionalType maybe = new OptionalType(ONE.type());
    Datum ones = new SequenceDatum(list, List.of(ONE, ONE));

    assertThat(difference(ones, ones)).isEmpty();
    assertThat(difference(ones, new SequenceDatum(list, List.of(ONE, TWO))).orElseThrow())
        .startsWith("item 1 differs");
    assertThat(difference(ones, ONE)).isPresent();
    assertThat(
            difference(
                new OptionalDatum(maybe, Optional.empty()),
                new OptionalDatum(maybe, Optional.of(ONE))))
        .contains("holds 1 item, expected 0");
  }
}
