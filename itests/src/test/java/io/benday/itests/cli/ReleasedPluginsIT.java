package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.data.TensorFiles;
import io.benday.itests.Checkout;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The example plug-ins as a release compiled them still resolve and run: an op, a pass, a device.
 */
class ReleasedPluginsIT {
  private static final List<String> NAMES = List.of("star-relu", "round-products", "nan-check");
  private static final String MODEL =
      """
      input x: float32[1,2]
      constant w: float32[2,2] = [3.001, 0, 0, -1]
      constant scale: float32[1] = [0.5]
      constant bias: float32[1] = [-1]
      p = MatMul(x, w)
      y = com.example::StarRelu(p, scale, bias)
      output y
      """;

  static List<Path> releases() throws IOException {
    return Releases.folders(
        "plugins",
        folder -> {
          for (String name : NAMES) {
            Files.copy(Checkout.examplePlugin(name), folder.resolve(name + ".jar"));
          }
        });
  }

  @ParameterizedTest
  @MethodSource("releases")
  void workTogetherOnEachKindOfDevice(Path release, @TempDir Path folder)
      throws IOException, InterruptedException {
    Fixtures files = new Fixtures(folder);
    files.model("model.onnx", MODEL);
    files.data("x.npz", Map.of("x", Tensor.of(new float[] {1, 1}, 1, 2)));
    Shell shell = new Shell(folder).with("BENDAY_PLUGINS", release);

    for (String device : List.of("cpu", "nan-check", "ipu-sim")) {
      shell
          .benday(
              "run",
              "model.onnx",
              "--inputs=x.npz",
              "--output=y.npy",
              "--set=roundProducts=bfloat16",
              "--device=" + device)
          .succeeds();

      // 3.001 rounds to 3, and 0.5 * relu([3, -1])^2 - 1 is exact.
      assertThat(TensorFiles.readOne(folder.resolve("y.npy")).toFloatArray())
          .containsExactly(3.5f, -1);
    }
  }
}
