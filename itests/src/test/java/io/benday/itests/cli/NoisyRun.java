package io.benday.itests.cli;

import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A run with every kind of state: shuffling, Adam, a schedule, batch norm and dropout. */
record NoisyRun(Path folder) {
  private static final String MODEL =
      """
      input x: float32[batch,2]
      constant w: float32[2,3] = [0.5, -0.2, 0.1, 0.3, 0.8, -0.6]
      constant scale: float32[3] = [1, 1, 1]
      constant bias: float32[3] = [0, 0, 0]
      constant mean: float32[3] = [0, 0, 0]
      constant variance: float32[3] = [1, 1, 1]
      constant ratio: float32[] = [0.25]
      constant training: bool[] = [true]
      h = MatMul(x, w)
      n, newMean, newVariance = BatchNormalization(h, scale, bias, mean, variance) training_mode=1
      logits = Dropout(n, ratio, training)
      output logits
      """;

  NoisyRun {
    new Fixtures(folder).model("model.onnx", MODEL);
    writeData(folder, 1);
  }

  static void writeData(Path folder, long seed) {
    Random random = new Random(seed);
    Tensor x = Tensor.of(random.doubles(2 * 30).toArray(), 30, 2);
    Tensor y = Tensor.of(random.longs(30, 0, 3).toArray(), 30);
    new Fixtures(folder).data("data.npz", Map.of("x", x, "y", y));
  }

  Path checkpoints() {
    return folder.resolve("checkpoints");
  }

  /** An epoch has 8 steps. */
  Object[] arguments(String output, Object... more) {
    String flags =
        "--loss cross-entropy --label y --batch-size 4 --optimizer adam --seed 7 --warm-up-steps 3";
    return Stream.of(
            new Object[] {"train", folder.resolve("model.onnx")},
            new Object[] {"--data", folder.resolve("data.npz"), "--output", folder.resolve(output)},
            flags.split(" ", -1),
            more)
        .flatMap(Stream::of)
        .toArray();
  }
}
