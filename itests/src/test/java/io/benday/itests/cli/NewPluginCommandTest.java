package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewPluginCommandTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "--name, cube, capital letter",
    "--name, ../Cube, capital letter",
    "--name, Value, uses already",
    "--name, Test, uses already",
    "--domain, com example, joined by dots",
    "--domain, ai.onnx, is taken",
    "--domain, com.native, --package",
    "--package, com.1st, no Java package",
    "--package, io.benday.ops.mine, is taken"
  })
  void refusesANameThatWouldNotBuild(String flag, String value, String message) {
    benday("new-plugin", folder.resolve("new"), flag, value).isRefused(value, message);

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void leavesWhatIsThereAlone() throws IOException {
    Path mine = Files.writeString(folder.resolve(".mine"), "kept");

    benday("new-plugin", folder).isRefused(folder + " is not empty");
    benday("new-plugin", mine).isRefused(mine + " is not a folder");

    assertThat(folder.toFile().list()).containsExactly(".mine");
    assertThat(mine).hasContent("kept");
  }

  @Test
  void needsADistributionToCopyFrom() {
    assertThat(benday("new-plugin", folder.resolve("new")).exitsWith(1).err())
        .contains("bin/benday");
    assertThat(folder).isEmptyDirectory();
  }
}
