package io.benday.ir;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.UnsupportedModelException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextLimitsTest {
  @ParameterizedTest
  @CsvSource({
    "'input x: ', 'sequence<', '', maxNesting",
    "'', 'y = If() g=graph { ', '', maxNesting",
    "'input x: bool[', '1,', '1]', maxRank"
  })
  void refusesWhatRepeatsWithoutEnd(String start, String repeated, String end, String limit) {
    assertThatThrownBy(() -> GraphText.parse(start + repeated.repeat(20_000) + end))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContainingAll("line 1, column", "--limit " + limit + "=");
  }
}
