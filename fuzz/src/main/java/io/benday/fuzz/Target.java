package io.benday.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.data.Checkpoint;
import io.benday.data.TensorFiles;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.onnx.Onnx;
import io.benday.op.OpCatalog;
import io.benday.op.Verifier;
import io.benday.plugin.Registry;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;

/** A reader, called as a user would call it. */
enum Target {
  /** Goes on through type inference and verification. */
  ONNX,
  /** Both {@code .npy} and {@code .npz}. */
  NUMPY,
  SAFETENSORS,
  IDX,
  CHECKPOINT,
  TEXT;

  /** Loaded on first use, which spares the other targets. */
  private static final class Installed {
    static final OpCatalog OPS = new OpCatalog(Registry.discover(Target.class.getClassLoader()));
  }

  static Optional<Target> named(String name) {
    return Arrays.stream(values()).filter(target -> target.toString().equals(name)).findFirst();
  }

  /** Returns the folder for the corpus and the findings. */
  Path home() {
    return Path.of("target", "fuzz", toString());
  }

  /** Does the slow loading up front, where it cannot pass for an input that hangs. */
  void prepare() {
    if (this == ONNX) {
      Installed.OPS.inferTypes(new Graph());
    }
  }

  void read(byte[] input) throws IOException {
    switch (this) {
      case ONNX -> {
        Graph graph = Onnx.read(input).graph();
        Installed.OPS.inferTypes(graph);
        Verifier.verify(graph, Installed.OPS);
      }
      case NUMPY -> readTensors(input, input.length > 0 && input[0] == 'P' ? ".npz" : ".npy");
      case SAFETENSORS -> readTensors(input, ".safetensors");
      case IDX -> readTensors(input, ".idx");
      case CHECKPOINT -> touch(Checkpoint.read(stored(withChecksum(input), ".benday")).tensors());
      case TEXT -> GraphText.print(GraphText.parse(new String(input, UTF_8)));
    }
  }

  private void readTensors(byte[] input, String ending) throws IOException {
    touch(TensorFiles.read(stored(input, ending)));
  }

  /** A tensor that claims more than it holds fails at its last element. */
  private static void touch(Map<String, Tensor> tensors) {
    for (Tensor tensor : tensors.values()) {
      if (tensor.size() > 0) {
        tensor.format(tensor.size() - 1);
      }
    }
  }

  /** Mends the checksum, as no mutation would otherwise get past it. */
  private static byte[] withChecksum(byte[] input) {
    int end = input.length - Long.BYTES;
    if (end < 0) {
      return input;
    }
    CRC32C checksum = new CRC32C();
    checksum.update(input, 0, end);
    byte[] mended = input.clone();
    ByteBuffer.wrap(mended).order(LITTLE_ENDIAN).putLong(end, checksum.getValue());
    return mended;
  }

  private Path stored(byte[] input, String ending) throws IOException {
    Path file = home().resolve("input" + ending);
    // Some file systems flush a file that is cut and written again, which is far slower.
    Files.deleteIfExists(file);
    return Files.write(file, input);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
