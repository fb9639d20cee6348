package io.benday.spark.cli;

import io.benday.cli.command.Cluster;
import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.session.TrainingSession;
import io.benday.session.ValueInfo;
import io.benday.spark.cluster.Hosting;
import io.benday.spark.cluster.Rows;
import io.benday.spark.cluster.Scoring;
import io.benday.spark.cluster.SharedSteps;
import io.benday.spark.cluster.Wire;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** Does the command line's work on Spark. The driver reads the files, and tasks carry the rows. */
final class SparkCluster implements Cluster {
  /** Bounds a task's activations, however many rows the file has. */
  private static final int MOST_ROWS_PER_RUN = 64;

  /** Leaves work for executors that register after the job has begun. */
  private static final int MOST_RUNS_PER_TASK = 16;

  private final JavaSparkContext spark;

  SparkCluster(String master, List<Path> jars) {
    try {
      spark = Drivers.start(master, jars);
    } catch (Exception e) { // Scala throws checked exceptions that it does not declare.
      throw new InvalidInputException("--spark " + master + ": " + e.getMessage());
    }
  }

  @Override
  public int parallelism() {
    return Hosting.taskSlots(spark.sc());
  }

  @Override
  public Map<String, Datum> run(
      InferenceSession driver, Model model, Choices choices, Map<String, Datum> inputs) {
    List<Tuple2<Long, byte[]>> batches = cut(new Rows(driver.inputs()), tensors(inputs));
    List<String> outputs = driver.outputs().stream().map(ValueInfo::name).toList();
    Broadcast<Scoring> scoring =
        spark.broadcast(new Scoring(Onnx.toBytes(model), choices::applyTo));
    int tasks =
        Math.clamp(parallelism(), Math.ceilDiv(batches.size(), MOST_RUNS_PER_TASK), batches.size());
    List<byte[]> results =
        Hosting.unwrapping(
            () ->
                spark
                    .parallelize(batches, tasks)
                    .map(
                        batch ->
                            Wire.encode(
                                scoring.value().run(Wire.decode(batch._2()), batch._1(), outputs)))
                    .collect());
    return new LinkedHashMap<>(Rows.join(results.stream().map(Wire::decode).toList()));
  }

  private static Map<String, Tensor> tensors(Map<String, Datum> inputs) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    inputs.forEach(
        (name, datum) -> {
          if (!(datum instanceof Tensor tensor)) {
            throw new InvalidInputException(
                "'" + name + "' is no tensor, so Spark cannot share it");
          }
          tensors.put(name, tensor);
        });
    return tensors;
  }

  /** Returns each batch's number of rows and its bytes. */
  private List<Tuple2<Long, byte[]>> cut(Rows rows, Map<String, Tensor> inputs) {
    long count = rows.count(inputs);
    if (count % rows.granule() != 0) {
      throw new InvalidInputException(
          "there are %d rows, but the model's batch size is fixed at %d; give a multiple of that"
              .formatted(count, rows.fixed()));
    }
    long size =
        rows.fixed() > 0
            ? rows.fixed()
            : Math.clamp(Math.ceilDiv(count, parallelism()), 1, MOST_ROWS_PER_RUN);
    List<Tuple2<Long, byte[]>> batches = new ArrayList<>();
    for (long from = 0; from < count || batches.isEmpty(); from += size) {
      long to = Math.min(count, from + size);
      batches.add(new Tuple2<>(to - from, Wire.encode(rows.slice(inputs, from, to))));
    }
    return batches;
  }

  @Override
  public ToDoubleFunction<Map<String, Tensor>> stepper(
      TrainingSession driver, Model model, Opener opener, int tasks, int localSteps) {
    SharedSteps steps =
        new SharedSteps(spark, driver, Onnx.toBytes(model), opener::open, tasks, localSteps > 1);
    return fed ->
        steps.step(
            localSteps == 1
                ? List.of(fed)
                : IntStream.range(0, localSteps).mapToObj(index -> batch(fed, index)).toList());
  }

  private static Map<String, Tensor> batch(Map<String, Tensor> batches, int index) {
    Map<String, Tensor> batch = new LinkedHashMap<>(batches);
    batch.replaceAll(
        (_, all) -> all.rows(index, index + 1L).reshape(all.shape().slice(1, all.shape().rank())));
    return batch;
  }

  @Override
  public void close() {
    spark.stop();
  }
}
