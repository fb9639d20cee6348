package io.benday.cli.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginProjectTest {
  @TempDir private Path folder;

  @Test
  void aDamagedDistributionLeavesNoHalfWrittenProject() {
    PluginProject project = new PluginProject(PluginNames.of("Cube", "com.example", null), "1");
    PluginLibraries missing = new PluginLibraries(folder.resolve("gone"));

    assertThatThrownBy(() -> project.writeTo(folder.resolve("new"), missing))
        .hasMessageContaining("benday-testkit.jar is missing");
    assertThatThrownBy(() -> project.writeTo(folder, missing)).hasMessageContaining("is missing");
    assertThat(folder).isEmptyDirectory();
  }
}
