package io.benday.spark;

import static io.benday.spark.Fixtures.assertClose;
import static io.benday.spark.Fixtures.classifier;
import static io.benday.spark.Fixtures.column;
import static io.benday.spark.Fixtures.frame;
import static io.benday.spark.Fixtures.parse;
import static io.benday.spark.Fixtures.scoredAlone;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.onnx.Onnx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BendayModelIT {
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark = Fixtures.spark("local[2]").getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  @ParameterizedTest
  @ValueSource(strings = {"batch", "5"})
  void scoresAsOneProcessDoesWhetherOrNotTheBatchSizeIsFixed(String batch) {
    Dataset<Row> scored =
        BendayModel.of(classifier(batch, "h = Tanh(p)")).setBatchSize(4).transform(frame(spark, 3));

    assertThat(scored.columns()).containsExactly("id", "x", "label", "y");
    assertClose(column(scored, "y"), scoredAlone(classifier()));
  }

  @Test
  void theDeviceAndItsOptionsReachTheTasks() {
    BendayModel model =
        BendayModel.of(classifier()).setDevice("ipu-sim").setSessionOption("tilesPerIpu", "4");

    assertClose(column(model.transform(frame(spark, 1)), "y"), scoredAlone(classifier()));
    assertThatThrownBy(
            () ->
                column(
                    model.setSessionOption("bytesPerTile", "64").transform(frame(spark, 1)), "y"))
        .hasMessageContaining("tile");
  }

  @Test
  void batchesRowsUntilTheirShapeChanges() {
    BendayModel counter =
        BendayModel.of(
            parse(
                """
                input ids: int64[batch,tokens]
                n = Size(ids)
                y = Mul(ids, n)
                output y
                """));
    Dataset<Row> rows =
        spark.range(0, 6, 1, 1).selectExpr("array_repeat(1, if(id < 4, 1, 5)) AS ids");

    assertThat(counter.setBatchSize(3).transform(rows).collectAsList())
        .extracting(row -> row.<Long>getList(1).getFirst())
        .containsExactly(3L, 3L, 3L, 1L, 10L, 10L);
  }

  @Test
  void convertsCellsOfEachKind() {
    BendayModel model =
        BendayModel.of(
            parse(
                """
                input image: float64[batch,2,2]
                input text: string[batch]
                input flag: bool[batch]
                turned = Transpose(image) perm=[0,2,1]
                same = Identity(text)
                other = Not(flag)
                output turned
                output same
                output other
                """));
    Dataset<Row> rows = spark.sql("SELECT array(1, 2, 3, 4) image, 'é' text, true flag");

    assertThat(model.transform(rows).select("turned", "same", "other").toJSON().first())
        .isEqualTo("{\"turned\":[[1.0,3.0],[2.0,4.0]],\"same\":\"é\",\"other\":false}");
  }

  @Test
  void survivesASavedPipelineWithoutItsFile(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("model.onnx");
    Onnx.write(classifier(), file);
    Dataset<Row> rows = frame(spark, 2).selectExpr("x[0] a", "x[1] b", "x[2] c");
    PipelineStage[] stages = {
      new VectorAssembler().setInputCols(rows.columns()).setOutputCol("features"),
      BendayModel.of(file)
          .setInputCol("x", "features")
          .setOutputCol("y", "logits")
          .setVectorOutputs(true)
    };
    String saved = folder.resolve("pipeline").toString();
    new Pipeline().setStages(stages).fit(rows).save(saved);
    Files.delete(file);

    Dataset<Row> scored = PipelineModel.load(saved).transform(rows).select("logits");

    assertClose(
        scored.collectAsList().stream()
            .flatMapToDouble(row -> Arrays.stream(row.<Vector>getAs(0).toArray()))
            .toArray(),
        scoredAlone(classifier()));
  }

  @Test
  void refusesANewerFormat(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("benday-format"), "2\n");

    assertThatThrownBy(() -> BendayModel.load(folder.toString()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("version 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1 z                          | there is no column 'x'
          'a' x                        | column 'x' is string
          array(1, 2, 3) x, 1 y        | there is a column 'y' already
          array(1, 2) x                | has a cell of shape [2]
          array(1, null, 3) x          | column 'x' has a null
          """)
  void badColumnsAreNamed(String columns, String message) {
    BendayModel model = BendayModel.of(classifier());

    assertThatThrownBy(() -> model.transform(spark.sql("SELECT " + columns)).collectAsList())
        .hasMessageContaining(message);
  }

  @Test
  void theJarHasNoClassThatSparkCouldHaveToo() throws IOException {
    try (JarFile jar = new JarFile(Fixtures.JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("io/benday/shaded/com/google/protobuf/Message.class")
          .allMatch(name -> name.startsWith("io/benday/"));
    }
  }
}
