package io.benday.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.data.Checkpoint;
import io.benday.data.TensorFiles;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.onnx.Onnx;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Sound files for the fuzzer to start from, made by Benday's own writers. */
final class Seeds {
  private static final List<DataType> TYPES_OF_EVERY_FORMAT =
      List.of(DataType.UINT8, DataType.INT16, DataType.INT32, DataType.FLOAT32, DataType.FLOAT64);

  private Seeds() {}

  static void write(Target target, Path folder) throws IOException {
    switch (target) {
      case ONNX -> {
        for (Graph graph : graphs()) {
          // ONNX cannot store an update.
          graph.updates().forEach(update -> graph.removeUpdate(update.target()));
          Onnx.write(Model.of(graph), folder.resolve(graph.name() + ".onnx"));
          // Where its opset is not the model's, a node is written as a local function.
          Model model =
              Model.of(graph)
                  .withOpsets(Map.of(OpId.ONNX, 19))
                  .withFunctions(_ -> Optional.empty());
          Onnx.write(model, folder.resolve(graph.name() + "-functions.onnx"));
        }
      }
      case TEXT -> {
        for (Graph graph : graphs()) {
          Files.writeString(folder.resolve(graph.name() + ".txt"), GraphText.print(graph));
        }
      }
      case NUMPY -> {
        writeEach(folder, ".npy");
        Path words = folder.resolve("words.npy");
        TensorFiles.write(Map.of("words", Tensor.of(new String[] {"a", "", "größer"})), words);
        TensorFiles.write(tensors(), folder.resolve("all.npz"));
        deflate(words, folder.resolve("deflated.npz"));
      }
      case SAFETENSORS -> {
        writeEach(folder, ".safetensors");
        TensorFiles.write(tensors(), folder.resolve("all.safetensors"));
      }
      case IDX -> writeEach(folder, ".idx");
      case CHECKPOINT ->
          Checkpoint.of(tensors(), Map.of("epoch", "3")).write(folder.resolve("all.benday"));
    }
  }

  private static Map<String, Tensor> tensors() {
    Map<String, Tensor> tensors = new TreeMap<>();
    for (DataType type : TYPES_OF_EVERY_FORMAT) {
      tensors.put(type.toString(), Tensor.filled(TensorType.of(type, 2, 3), 7));
    }
    tensors.put("scalar", Tensor.scalar(DataType.FLOAT32, 1));
    tensors.put("empty", Tensor.zeros(TensorType.of(DataType.INT32, 3, 0, 2)));
    return tensors;
  }

  private static void writeEach(Path folder, String ending) {
    tensors()
        .forEach(
            (name, tensor) -> {
              TensorFiles.write(Map.of(name, tensor), folder.resolve(name + ending));
              TensorFiles.write(Map.of(name, tensor), folder.resolve(name + ending + ".gz"));
            });
  }

  private static void deflate(Path array, Path archive) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("a.npy"));
      Files.copy(array, zip);
    }
  }

  private static List<Graph> graphs() throws IOException {
    try (InputStream in = Objects.requireNonNull(Seeds.class.getResourceAsStream("graphs.txt"))) {
      String text = new String(in.readAllBytes(), UTF_8);
      return Arrays.stream(text.split("\n\n", -1)).map(GraphText::parse).toList();
    }
  }
}
