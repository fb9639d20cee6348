package io.benday.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import org.junit.jupiter.api.Test;

class OptionsTest {
  private enum Mode {
    OFF,
    NORM_ONLY
  }

  private static final Option<Long> COUNT = Option.integer("count", 4, 1);
  private static final Option<Boolean> FLAG = Option.flag("flag", false);
  private static final Option<Mode> MODE = Option.choice("mode", Mode.OFF);

  @Test
  void readsWhatWasGivenOrElseTheFallback() {
    Options options = Options.NONE.with("flag", "True").with("mode", "NormOnly");
    assertThat(options.get(FLAG)).isTrue();
    assertThat(options.get(MODE)).isEqualTo(Mode.NORM_ONLY);
    assertThat(options.get(COUNT)).isEqualTo(4);
  }

  @Test
  void saysWhatAValidValueIs() {
    assertThatThrownBy(() -> Options.NONE.with("count", "0").get(COUNT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessage("option 'count' must be a whole number of at least 1, not '0'");
    assertThatThrownBy(() -> Options.NONE.with("mode", "on").get(MODE))
        .hasMessageContaining("one of OFF, NORM_ONLY");
  }
}
