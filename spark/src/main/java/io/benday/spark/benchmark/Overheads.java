package io.benday.spark.benchmark;

import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.spark.BendayModel;
import io.benday.spark.Training;
import io.benday.spark.cli.Drivers;
import io.benday.spark.cluster.SharedSteps;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Times the same work with Spark and without, and prints the differences. */
public final class Overheads {
  private static final int OUTPUTS = 10;
  private static final int BATCH = 64;
  private static final int ELEMENTS_SCORED = 8_000_000;
  private static final int MOST_ROWS_SCORED = 200_000;
  private static final int ROWS_PER_TASK = 8;
  private static final int MANY_TASKS = 16;
  private static final Duration WARM_UP = Duration.ofMillis(2500);
  private static final Duration TIMED = Duration.ofSeconds(2);
  private static final SessionOptions ONE_THREAD = SessionOptions.defaults().withThreads(1);
  private static final Training SGD =
      (benday, model, options) ->
          benday.training(model, Loss.mse("y"), Optimizer.sgd(1e-4), options);

  private Overheads() {}

  /** Takes the master as its last argument. */
  public static void main(String[] args) {
    Drivers.chooseLogging(/* debug= */ false);
    try (JavaSparkContext spark = Drivers.start(args[args.length - 1], List.of())) {
      SparkSession sql = SparkSession.builder().getOrCreate();
      System.out.println("Scoring on one core, in microseconds for each row");
      System.out.println("  floats in    alone    Spark overhead");
      scoring(sql, 16);
      scoring(sql, 1024);
      System.out.println("Training, in milliseconds for each step");
      System.out.println("    weights    tasks    alone    Spark overhead");
      // The scheduler's code needs hundreds of jobs to be compiled.
      training(spark, 32, 2, WARM_UP.multipliedBy(4));
      training(spark, 32, MANY_TASKS, WARM_UP);
      training(spark, 1024, 2, WARM_UP);
      training(spark, 2048, 2, WARM_UP);
    }
  }

  private static void scoring(SparkSession sql, int width) {
    int batches = Math.min(MOST_ROWS_SCORED, ELEMENTS_SCORED / width) / BATCH;
    int rows = batches * BATCH;
    Model model = dense(width, OUTPUTS);
    Dataset<Row> data =
        sql.range(0, rows, 1, 1).selectExpr("array_repeat(float(id), %d) AS x".formatted(width));
    Dataset<Row> scored = BendayModel.of(model).setBatchSize(BATCH).transform(data);
    double shared =
        medianSeconds(WARM_UP, () -> scored.write().format("noop").mode("append").save());
    try (InferenceSession session = InferenceSession.open(model, ONE_THREAD)) {
      Tensor batch = ones(BATCH, width);
      double alone = briefly(() -> session.run(batch)) / BATCH * 1e6;
      double spark = shared / rows * 1e6;
      System.out.printf("%11d %8.2f %8.2f %8.2f%n", width, alone, spark, spark - alone);
    }
  }

  /** Alone, one thread takes a step on one task's rows. */
  private static void training(JavaSparkContext spark, int width, int tasks, Duration warmUp) {
    Model model = dense(width, width);
    try (TrainingSession driver = SGD.open(Benday.onClassPath(), model, ONE_THREAD);
        SharedSteps steps =
            new SharedSteps(spark, driver, Onnx.toBytes(model), SGD, tasks, /* local= */ false)) {
      List<Map<String, Tensor>> batch = List.of(batch(ROWS_PER_TASK * tasks, width));
      Map<String, Tensor> share = batch(ROWS_PER_TASK, width);
      double shared = medianSeconds(warmUp, () -> steps.step(batch)) * 1e3;
      double alone = briefly(() -> driver.step(share)) * 1e3;
      System.out.printf(
          "%,11d %8d %8.2f %8.2f %8.2f%n", width * width, tasks, alone, shared, shared - alone);
    }
  }

  private static Model dense(int inputs, int outputs) {
    Builder builder = Benday.onClassPath().builder();
    Value x = builder.input("x", DataType.FLOAT32, "batch", inputs);
    Tensor weights = Tensor.filled(TensorType.of(DataType.FLOAT32, inputs, outputs), 0.5 / inputs);
    builder.output("out", builder.apply("MatMul", x, builder.weight("w", weights)));
    return builder.build();
  }

  private static Map<String, Tensor> batch(int rows, int width) {
    return Map.of("x", ones(rows, width), "y", ones(rows, width));
  }

  private static Tensor ones(int rows, int width) {
    return Tensor.filled(TensorType.of(DataType.FLOAT32, rows, width), 1);
  }

  private static double briefly(Runnable work) {
    times(WARM_UP.dividedBy(4), work);
    return median(times(TIMED.dividedBy(4), work));
  }

  private static double medianSeconds(Duration warmUp, Runnable work) {
    work.run();
    times(warmUp, work);
    return median(times(TIMED, work));
  }

  private static double median(List<Double> times) {
    Collections.sort(times);
    return times.get(times.size() / 2);
  }

  private static List<Double> times(Duration period, Runnable work) {
    List<Double> seconds = new ArrayList<>();
    long first = System.nanoTime();
    while (System.nanoTime() - first < period.toNanos()) {
      long start = System.nanoTime();
      work.run();
      seconds.add((System.nanoTime() - start) / 1e9);
    }
    return seconds;
  }
}
