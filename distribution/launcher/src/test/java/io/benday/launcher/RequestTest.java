package io.benday.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RequestTest {
  private static Request of(String line) {
    return new Request(List.of(line.split(" ", -1)));
  }

  @Test
  void asksForFelixByFlagOrByCommand() {
    assertThat(of("run m.onnx --host felix").needsFelix()).isTrue();
    assertThat(of("run m.onnx --host=felix").needsFelix()).isTrue();
    assertThat(of("plugins --json").needsFelix()).isTrue();
    assertThat(of("shell").needsFelix()).isTrue();
    assertThat(of("test plugins").needsFelix()).isFalse();
  }

  @Test
  void findsPluginsInBothSpellingsButNotAfterTheFlagsEnd() {
    assertThat(of("run --plugin a.jar").needsFelix()).isTrue();
    assertThat(of("run --plugin=b.jar").needsFelix()).isTrue();
    assertThat(of("run -- --plugin c.jar").needsFelix()).isFalse();
  }

  @Test
  void leavesAFlagWithoutItsValueToTheCommandLine() {
    assertThat(of("run --plugin --json --plugin").needsFelix()).isFalse();
  }
}
