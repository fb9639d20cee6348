package io.benday.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.spark.cluster.Hosting;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A small classifier and its data, in Spark's form and in a single process's. */
final class Fixtures {
  /** The tests run in {@code spark/target}. */
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  static final Path JAR = ROOT.resolve("spark/target/benday-spark.jar");
  static final Path STAR_RELU = ROOT.resolve("examples/plugins/star-relu/target/star-relu.jar");
  static final int ROWS = 23;
  static final long IGNORED = -100;
  static final Tensor X = features();

  /** Rows 0 to 3 are all ignored, so that a whole share is. */
  static final Tensor LABELS =
      Tensor.of(
          LongStream.range(0, ROWS).map(i -> i < 4 || i % 5 == 0 ? IGNORED : i % 2).toArray());

  private Fixtures() {}

  private static Tensor features() {
    return Tensor.of(new Random(1).doubles(ROWS * 3L, -1, 1).toArray(), ROWS, 3)
        .cast(DataType.FLOAT32);
  }

  /** Takes the first dimension, and a line that computes {@code h} from {@code p}. */
  static Model classifier(String batch, String activation) {
    return parse(
        """
        input x: float32[%s,3]
        constant w: float32[3,3] = [0.5, -1, 0.25, 1, 0.5, -0.5, -0.25, 0.75, 1]
        constant v: float32[3,2] = [1, -1, 0.5, 0.25, -0.5, 1]
        p = MatMul(x, w)
        %s
        y = MatMul(h, v)
        output y
        """
            .formatted(batch, activation));
  }

  static Model classifier() {
    return classifier("batch", "h = Tanh(p)");
  }

  static Model withCustomOp() {
    return classifier(
        "batch",
        """
        constant scale: float32[1] = [0.9]
        constant bias: float32[1] = [-0.4]
        h = com.example::StarRelu(p, scale, bias)\
        """);
  }

  static Model parse(String text) {
    return Model.of(GraphText.parse(text));
  }

  static SparkSession.Builder spark(String master) {
    return SparkSession.builder()
        .master(master)
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1");
  }

  /** Labels are doubles, as is usual in Spark. */
  static Dataset<Row> frame(SparkSession spark, int partitions) {
    List<Row> rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                i -> RowFactory.create(i, X.rows(i, i + 1L).toFloatArray(), LABELS.getDouble(i)))
            .toList();
    return spark.createDataFrame(
        JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, partitions),
        StructType.fromDDL("id int, x array<float>, label double"));
  }

  static double[] column(Dataset<Row> scored, String name) {
    return scored.collectAsList().stream()
        .flatMap(row -> row.<Float>getList(row.fieldIndex(name)).stream())
        .mapToDouble(Float::doubleValue)
        .toArray();
  }

  static double[] scoredAlone(Model model) {
    try (var session =
        Hosting.benday().inference(model, SessionOptions.defaults().withDevice("reference"))) {
      return session.run(X).first().toDoubleArray();
    }
  }

  static Map<String, Tensor> rows(long from, long to) {
    return Map.of("x", X.rows(from, to), "label", LABELS.rows(from, to));
  }

  /** Trains on the reference device, in the rows' order. */
  static Model trainedAlone(
      Model model, Training training, int batchSize, int epochs, int accumulation) {
    SessionOptions options =
        SessionOptions.defaults().withDevice("reference").withAccumulation(accumulation);
    try (TrainingSession session = training.open(Hosting.benday(), model, options)) {
      for (int epoch = 0; epoch < epochs; epoch++) {
        for (int from = 0; from < ROWS; from += batchSize) {
          session.step(rows(from, Math.min(ROWS, from + batchSize)));
        }
      }
      return session.model();
    }
  }

  /** Returns all initializers' elements, in the order of their names. */
  static double[] weights(Model model) {
    Map<String, double[]> byName = new TreeMap<>();
    model
        .graph()
        .sources()
        .forEach(
            it -> it.initializer().ifPresent(data -> byName.put(it.name(), data.toDoubleArray())));
    return byName.values().stream().flatMapToDouble(Arrays::stream).toArray();
  }

  static void assertClose(double[] actual, double[] expected) {
    assertThat(actual).containsExactly(expected, within(2e-5));
  }
}
