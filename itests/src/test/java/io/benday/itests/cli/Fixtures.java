package io.benday.itests.cli;

import io.benday.data.TensorFiles;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** Writes small models and data into a test's folder. */
record Fixtures(Path folder) {
  static final String DENSE =
      """
      input x: float32[batch,2]
      constant w: float32[2,2] = [1, 2, 3, -4]
      h = MatMul(x, w)
      y = Relu(h)
      output y
      """;
  static final Tensor X = Tensor.of(new float[] {1, 1, 2, 0}, 2, 2);

  /** What {@link #DENSE} gives for {@link #X}: relu([[1+3, 2-4], [2+0, 4-0]]). */
  static final Tensor Y = Tensor.of(new float[] {4, 0, 2, 4}, 2, 2);

  static final String UNKNOWN_OPS =
      """
      input x: float32[2,2]
      a = com.example::Cube@1(x)
      y = com.example::Warp@1(a)
      output y
      """;

  Path model(String name, String text) {
    Path file = folder.resolve(name);
    Onnx.write(Model.of(GraphText.parse(text)), file);
    return file;
  }

  Path dense() {
    return model("dense.onnx", DENSE);
  }

  Path truncated() throws IOException {
    byte[] whole = Files.readAllBytes(dense());
    return Files.write(folder.resolve("cut.onnx"), Arrays.copyOf(whole, whole.length / 2));
  }

  Path data(String name, Map<String, Tensor> tensors) {
    Path file = folder.resolve(name);
    TensorFiles.write(tensors, file);
    return file;
  }

  /** Writes a case in ONNX's test layout, with one unnamed input and one unnamed output. */
  Path testCase(String name, String text, Tensor input, Tensor output) throws IOException {
    Path dataSet = Files.createDirectories(folder.resolve(name).resolve("test_data_set_0"));
    model(name + "/model.onnx", text);
    Onnx.writeTensor("", input, dataSet.resolve("input_0.pb"));
    Onnx.writeTensor("", output, dataSet.resolve("output_0.pb"));
    return folder.resolve(name);
  }
}
