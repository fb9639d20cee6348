package io.benday.itests.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import io.benday.session.Benday;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/operators.md} equal to the registry. {@code -Dregenerate} rewrites it. */
class OperatorsPageTest {
  private static final String MARK = "<!-- The rest is generated. -->\n\n";

  @Test
  void thePageListsWhatIsInstalled() throws IOException {
    Path page = Checkout.root().resolve("docs/operators.md");
    String text = Files.readString(page).replace("\r\n", "\n");
    String expected =
        text.substring(0, text.indexOf(MARK))
            + MARK
            + new OperatorsPage(Benday.onClassPath().registry()).tables();
    if (System.getProperty("regenerate") != null) {
      Files.writeString(page, expected);
    }

    assertThat(Files.readString(page))
        .as("the page is stale; its own text says how to write it again")
        .isEqualToNormalizingNewlines(expected);
  }
}
