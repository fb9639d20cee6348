package io.benday.itests.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplePluginsIT {
  @Test
  void allThreeWorkOnTheSample(@TempDir Path folder) throws IOException, InterruptedException {
    Shell shell = new Shell(folder);
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Path program = Checkout.root().resolve("examples/plugins/WriteSample.java");
    shell.run(java, "-cp", starReluWithoutItsKernelsLibraries(), program).succeedsQuietly();

    Outcome compiled =
        shell.benday(
            "compile",
            "circle.onnx",
            "--plugin=" + Checkout.examplePlugin("star-relu"),
            "--plugin=" + Checkout.examplePlugin("round-products"),
            "--plugin=" + Checkout.examplePlugin("nan-check"),
            "--set=roundProducts=bfloat16",
            "--device=nan-check");

    assertThat(compiled.succeeds().out()).contains("StarRelu", "bfloat16[1,256]");
  }

  /** The class path's scan must pass over the two kernels without a word. */
  private static String starReluWithoutItsKernelsLibraries() throws IOException {
    return Stream.concat(
            Checkout.bundles().stream(),
            Stream.of(
                Checkout.distribution().resolve("lib/slf4j-api.jar"),
                Checkout.examplePlugin("star-relu")))
        .map(Path::toString)
        .filter(jar -> !jar.matches(".*benday-(cpu-api|tile|device-cpu|device-ipu-sim)\\.jar"))
        .collect(joining(File.pathSeparator));
  }
}
