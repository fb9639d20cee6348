package io.benday.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {
  @Test
  void changesByNameOverrideTheLevel() {
    Patterns patterns = Patterns.parse("minimal, +Costly,-Cheap");
    assertThat(patterns.isEnabled("Other", PatternLevel.MINIMAL)).isTrue();
    assertThat(patterns.isEnabled("Other", PatternLevel.DEFAULT)).isFalse();
    assertThat(patterns.isEnabled("Costly", PatternLevel.ALL)).isTrue();
    assertThat(patterns.isEnabled("Cheap", PatternLevel.MINIMAL)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "some", "all,Name", "all,+", "all,"})
  void refusesWhatIsNoChoice(String text) {
    assertThatThrownBy(() -> Patterns.parse(text)).isInstanceOf(InvalidInputException.class);
  }
}
