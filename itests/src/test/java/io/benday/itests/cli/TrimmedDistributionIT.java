package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Checkout;
import io.benday.onnx.Onnx;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of the distribution, without any plug-in but one op family and {@code reference}. */
class TrimmedDistributionIT {
  private static final String DELETED =
      "benday-(?!ops-elementwise|device-reference)(ops|pattern|transform|device)-.*";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"--threads=1", "--host=felix"})
  void runsAModelUnderEitherHost(String flag) throws Exception {
    Path home = folder.resolve("benday");
    try (Stream<Path> files = Files.walk(Checkout.distribution())) {
      for (Path file : files.toList()) {
        if (!file.getFileName().toString().matches(DELETED)) {
          Path copy = home.resolve(Checkout.distribution().relativize(file));
          Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
        }
      }
    }
    Model square = Model.of(GraphText.parse("input x: float32[1,2]\ny = Mul(x, x)\noutput y"));
    Files.write(folder.resolve("square.onnx"), Onnx.toBytes(square));
    Files.writeString(folder.resolve("x.csv"), "3,-12\n");

    Outcome outcome =
        new Shell(folder)
            .run(home.resolve("bin/benday"), "run", "square.onnx", "--input", "x=x.csv", flag);

    assertThat(outcome.succeedsQuietly().out()).contains("9", "144");
  }
}
