package io.benday.itests.cli;

import static io.benday.itests.cli.InProcess.benday;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.data.TensorFiles;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.tensor.DataType;
import io.benday.tensor.MapDatum;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Strings and maps, from the command line and from Java. */
class ClassicalModelsTest {
  /** Scores a row's age against 10 for a known town. A missing age counts as 5. */
  private static final String CLASSIFIER =
      """
      input age: float32[n,1]
      input town: string[n,1]
      filled = ai.onnx.ml::Imputer@2(age) imputed_value_floats=[5.0] replaced_value_float=NaN
      code = ai.onnx.ml::LabelEncoder@2(town) keys_strings=["Le Mans"] values_floats=[10.0] default_float=0.0
      x = Concat(filled, code) axis=1
      label, scores = ai.onnx.ml::LinearClassifier@2(x) classlabels_strings=["old","local"] coefficients=[1.0,0.0,0.0,1.0]
      chances = ai.onnx.ml::ZipMap@2(scores) classlabels_strings=["old","local"]
      output label
      output chances
      """;

  private static final String VECTORIZER =
      """
      input x: map<string,float32[1]>
      y = ai.onnx.ml::DictVectorizer@1(x) string_vocabulary=["a","b","c"]
      output y
      """;

  private final Path folder;
  private final Fixtures files;
  private final Path classifier;
  private final Path people;

  ClassicalModelsTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    files = new Fixtures(folder);
    classifier = files.model("classifier.onnx", CLASSIFIER);
    people = csv("town,age\nLe Mans,\nRome,30\n");
  }

  private Path csv(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "data", ".csv"), text);
  }

  @Test
  void feedsAColumnToEachInputOnEveryDevice() {
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      assertThat(benday("run", classifier, "--inputs", people, "--device", device).succeeds().out())
          .contains("[\"local\", \"old\"]", "{\"old\": 5.0, \"local\": 10.0}");
    }
  }

  @Test
  void printsMapsAsJsonObjects() {
    assertThat(benday("run", classifier, "--inputs", people, "--json").succeeds().out())
        .contains("\"items\":[{\"old\":5.0,\"local\":10.0},{\"old\":30.0,\"local\":0.0}]");
  }

  @Test
  void writesMapsAsColumns() {
    Path table = folder.resolve("out.csv");
    Path archive = folder.resolve("out.npz");

    benday("run", classifier, "--inputs", people, "--output", table).succeeds();
    benday("run", classifier, "--inputs", people, "--output", archive).succeeds();

    assertThat(table).hasContent("label,chances.old,chances.local\nlocal,5.0,10.0\nold,30.0,0.0");
    assertThat(TensorFiles.read(archive).get("chances").toFloatArray())
        .containsExactly(5, 10, 30, 0);
    assertThat(TensorFiles.read(archive).get("chances.keys").getString(1)).isEqualTo("local");
  }

  @Test
  void readsSentencesWhole() throws IOException {
    Path model = files.model("echo.onnx", "input x: string[n]\ny = Identity(x)\noutput y");

    assertThat(benday("run", model, "--inputs", csv("text\na b c\n\"d, e f\"\n")).succeeds().out())
        .contains("[\"a b c\", \"d, e f\"]");
  }

  @Test
  void feedsAMapFromOneRow() throws IOException {
    Path model = files.model("vectorizer.onnx", VECTORIZER);

    assertThat(benday("run", model, "--inputs", csv("c,b,a\n3,,1\n")).succeeds().out())
        .contains("[1.0, 0.0, 3.0]");
    benday("run", model, "--inputs", csv("a\n1\n2\n")).isRefused("2 rows", "one map");
  }

  @Test
  void javaReadsLabelsAndMaps() {
    try (InferenceSession session = InferenceSession.open(classifier)) {
      Outputs outputs =
          session.run(
              Map.of(
                  "age", Tensor.of(new float[] {2}, 1, 1),
                  "town", Tensor.of(new String[] {"Le Mans"}, 1, 1)));

      assertThat(outputs.strings("label")).containsExactly("local");
      assertThat(outputs.maps("chances", String.class))
          .containsExactly(Map.of("old", 2f, "local", 10f));
      assertThatThrownBy(outputs::floats).hasMessageContaining("read it with strings()");
      assertThatThrownBy(() -> outputs.maps("chances", Long.class))
          .hasMessageContaining("'old' cannot be read as Long");
    }
  }

  @Test
  void javaFeedsMaps() {
    String both =
        """
        input x: map<int64,string[]>
        dense = ai.onnx.ml::CastMap@1(x)
        sparse = ai.onnx.ml::CastMap@1(x) map_form="SPARSE" max_map=4 cast_to="TO_INT64"
        output dense
        output sparse
        """;
    try (InferenceSession session = InferenceSession.open(files.model("cast.onnx", both))) {
      MapDatum map = MapDatum.of(DataType.INT64, DataType.STRING, Map.of(3, "7", 1, "2.5"));
      Outputs outputs = session.run(Map.of("x", map));

      assertThat(outputs.floats("dense")).containsExactly(2.5f, 7);
      assertThat(outputs.longs("sparse")).containsExactly(0, 2, 0, 7);
    }
    assertThatThrownBy(() -> MapDatum.of(DataType.INT64, DataType.FLOAT32, Map.of(1.5, 1)))
        .hasMessageContaining("'1.5', which is no int64");
  }
}
