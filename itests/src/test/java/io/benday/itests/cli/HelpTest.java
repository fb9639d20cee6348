package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "new-plugin",
        "demo",
        "run",
        "train",
        "test",
        "bench",
        "inspect",
        "compile",
        "profile",
        "sim",
        "plugins",
        "shell"
      })
  void everyCommandIsListedAndExplainsItself(String command) {
    assertThat(benday("--help").succeedsQuietly().out()).contains("\n  " + command + " ");
    assertThat(benday(command, "--help").succeedsQuietly().out())
        .contains("benday " + command, "--json");
  }

  @Test
  void flagsMayComeBeforeTheCommand() {
    assertThat(benday("--json", "plugins").succeedsQuietly().document().isJsonArray()).isTrue();
  }

  @Test
  void printsItsVersion() {
    assertThat(benday("--version").succeedsQuietly().out()).containsPattern("^benday \\d+\\.\\d+");
  }

  @Test
  void noCommandAndAMisspeltOneAreBadUsage() {
    assertThat(benday().exitsWith(2).err()).contains("Usage: benday");
    benday("inspekt").isRefused("inspekt", "inspect");
  }
}
