package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import io.benday.itests.ManualPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TileGraphManualIT {
  @Test
  void itsExamplePrintsWhatItSays(@TempDir Path folder) throws IOException, InterruptedException {
    ManualPage page = ManualPage.read(Checkout.root().resolve("docs/simulator/tile-graph.md"));
    Path source = Files.writeString(folder.resolve("Cubes.java"), page.first("java"));
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");

    Outcome outcome =
        new Shell(folder).run(java, "-cp", Checkout.distribution() + "/bundles/*", source);

    assertThat(outcome.succeeds().out()).isEqualToNormalizingNewlines(page.first("text"));
  }
}
