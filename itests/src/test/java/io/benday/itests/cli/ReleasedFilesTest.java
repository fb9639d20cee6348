package io.benday.itests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.data.TensorFiles;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Recomputation;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** The models and tensors that a release wrote still open, whole. */
@ParameterizedClass
@MethodSource("releases")
class ReleasedFilesTest {
  private static final Tensor MATRIX = Tensor.of(new float[] {1.5f, -2, 0.25f, 4, 5, -6}, 2, 3);
  private static final Tensor COUNTS = Tensor.of(new long[] {7, -8, 1L << 40});
  private static final List<String> OF_ONE = List.of("npy", "npy.gz", "csv", "idx");
  private static final List<String> OF_MANY = List.of("npz", "safetensors");

  /** Enough for the weights to be stored outside the model. */
  private static final int WIDTH = 256;

  @Parameter Path release;

  static List<Path> releases() throws IOException {
    return Releases.folders("files", ReleasedFilesTest::write);
  }

  private static void write(Path folder) throws IOException {
    OF_ONE.forEach(kind -> TensorFiles.write(Map.of("m", MATRIX), folder.resolve("one." + kind)));
    Map<String, Tensor> many = Map.of("matrix", MATRIX, "counts", COUNTS);
    OF_MANY.forEach(kind -> TensorFiles.write(many, folder.resolve("many." + kind)));
    Onnx.writeTensor("matrix", MATRIX, folder.resolve("one.pb"));

    Builder b = Benday.onClassPath().builder();
    Tensor ramp = Tensor.of(IntStream.range(0, WIDTH).asDoubleStream().toArray(), WIDTH);
    Value x = b.input("x", DataType.FLOAT32, "batch", 1);
    Value y = b.apply("Relu", b.mul(x, b.weight("ramp", ramp.cast(DataType.FLOAT32))));
    b.pipelineStage(b.virtualGraph(y, 1), 2);
    b.inPlacePreferences(y, Map.of("ReluInplace", 30.0));
    b.output("y", b.excludePatterns(b.schedulePriority(b.recomputeOutput(y), -1.5), "FuseGelu"));
    Model model = b.build().withMetadata(Map.of("purpose", "a sample"));
    Onnx.write(model, folder.resolve("whole.onnx"));
    Onnx.writeWithExternalData(model, folder.resolve("external.onnx"));
    Files.writeString(folder.resolve("graph.txt"), GraphText.print(model.graph()));
  }

  @Test
  void tensorsKeepTheirValuesAndShapes() {
    for (String kind : OF_ONE) {
      Tensor read = TensorFiles.readOne(release.resolve("one." + kind));
      assertSame(kind.equals("csv") ? read.cast(DataType.FLOAT32) : read, MATRIX);
    }
    for (String kind : OF_MANY) {
      Map<String, Tensor> read = TensorFiles.read(release.resolve("many." + kind));
      assertThat(read).containsOnlyKeys("matrix", "counts");
      assertSame(read.get("matrix"), MATRIX);
      assertSame(read.get("counts"), COUNTS);
    }
    assertSame((Tensor) Onnx.readDatum(release.resolve("one.pb"), MATRIX.type()).datum(), MATRIX);
  }

  private static void assertSame(Tensor actual, Tensor expected) {
    assertThat(actual.type()).isEqualTo(expected.type());
    assertThat(actual.toDoubleArray()).isEqualTo(expected.toDoubleArray());
  }

  @Test
  void modelsKeepTheirWeightsSettingsAndMetadata() {
    assertThat(release.resolve("external.onnx.data")).exists();
    for (String name : List.of("whole.onnx", "external.onnx")) {
      Model model = Onnx.read(release.resolve(name));

      assertThat(model.metadata()).containsEntry("purpose", "a sample");
      assertWhole(model.graph());
    }
  }

  @Test
  void theTextOfAGraphParses() throws IOException {
    assertWhole(GraphText.parse(Files.readString(release.resolve("graph.txt"))));
  }

  private static void assertWhole(Graph graph) {
    assertThat(graph.nodes().getLast().settings())
        .isEqualTo(
            Settings.DEFAULT
                .withIpu(1)
                .withStage(2)
                .withInPlacePreferences(Map.of("ReluInplace", 30.0))
                .withRecomputation(Recomputation.RECOMPUTE)
                .withPriority(-1.5)
                .withExcludedPatterns(Set.of("FuseGelu")));
    try (InferenceSession session = InferenceSession.open(Model.of(graph))) {
      assertThat(session.run(new float[] {2, -1}, 2, 1).first().toDoubleArray())
          .isEqualTo(
              IntStream.range(0, 2 * WIDTH).mapToDouble(i -> i < WIDTH ? 2 * i : 0).toArray());
    }
  }
}
