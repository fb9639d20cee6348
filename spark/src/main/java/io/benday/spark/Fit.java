package io.benday.spark;

import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.ir.Model;
import io.benday.session.Gradients;
import io.benday.session.LearningRateSchedule;
import io.benday.session.TrainingSession;
import io.benday.spark.cluster.Epochs;
import io.benday.spark.cluster.Hosting;
import io.benday.spark.cluster.Rows;
import io.benday.spark.cluster.SharedSteps;
import io.benday.spark.cluster.Wire;
import io.benday.spark.columns.Inputs;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.slf4j.LoggerFactory;

/** One run of a {@link BendayEstimator}: the loop over epochs and batches, on the driver. */
final class Fit {
  /** The estimator's parameters. */
  record Plan(
      int epochs,
      int batchSize,
      int tasks,
      int localSteps,
      boolean shuffle,
      long seed,
      String checkpointFolder,
      int checkpointEvery) {}

  private final TrainingSession driver;
  private final byte[] onnx;
  private final Training training;
  private final Plan plan;

  Fit(TrainingSession driver, byte[] onnx, Training training, Plan plan) {
    this.driver = driver;
    this.onnx = onnx;
    this.training = training;
    this.plan = plan;
  }

  Model on(Dataset<?> dataset, Inputs inputs) {
    JavaSparkContext spark =
        JavaSparkContext.fromSparkContext(dataset.sparkSession().sparkContext());
    JavaRDD<byte[]> rows = dataset.toDF().javaRDD().map(row -> Wire.encode(inputs.read(row)));
    try (FitCheckpoints checkpoints = new FitCheckpoints(plan.checkpointFolder, driver);
        Epochs data = Hosting.unwrapping(() -> epochsOf(rows));
        SharedSteps steps =
            new SharedSteps(spark, driver, onnx, training, plan.tasks, plan.localSteps > 1)) {
      long perEpoch = data.batchesPerEpoch();
      if (perEpoch == 0) {
        throw new InvalidInputException("the DataFrame has too few rows for one batch");
      }
      long done = checkpoints.resume(settings(data));
      if (done > plan.epochs * perEpoch) {
        throw new InvalidInputException(
            "epochs is %d, but the checkpoint in %s is from epoch %d"
                .formatted(plan.epochs, plan.checkpointFolder, Math.ceilDiv(done, perEpoch)));
      }
      while (done < plan.epochs * perEpoch) {
        finishEpoch(done, data, steps, checkpoints);
        done += perEpoch - done % perEpoch;
      }
      checkpoints.requireFiniteState();
      return driver.model();
    }
  }

  private Epochs epochsOf(JavaRDD<byte[]> rows) {
    OptionalLong seed = plan.shuffle ? OptionalLong.of(plan.seed) : OptionalLong.empty();
    return new Epochs(rows, plan.batchSize, new Rows(driver.inputs()).granule(), plan.tasks, seed);
  }

  private void finishEpoch(long done, Epochs data, SharedSteps steps, FitCheckpoints checkpoints) {
    long perEpoch = data.batchesPerEpoch();
    long epoch = done / perEpoch;
    long earlier = epoch * perEpoch;
    double lossSum = 0;
    double weight = 0;
    for (long from = done - earlier; from < perEpoch; from += plan.localSteps) {
      long to = Math.min(perEpoch, from + plan.localSteps);
      Gradients mean = steps.step(data.shares(epoch, from, to));
      if (!Double.isFinite(mean.loss())) {
        throw new RunFailedException(
            "the loss is %s at batch %d of epoch %d; try a lower learning rate, and look for NaN in the data"
                .formatted(mean.loss(), to, epoch + 1));
      }
      lossSum += mean.loss() * mean.lossWeight();
      weight += mean.lossWeight();
      int every = plan.checkpointEvery;
      if (to == perEpoch || (every > 0 && (earlier + to) / every > (earlier + from) / every)) {
        checkpoints.write(earlier + to);
      }
    }
    LoggerFactory.getLogger(BendayEstimator.class)
        .info("epoch {} of {}: loss {}", epoch + 1, plan.epochs, lossSum / Math.max(1, weight));
  }

  /**
   * Returns what must stay the same for a run to resume. The schedule may be code, and is left out.
   */
  private Map<String, String> settings(Epochs data) {
    return Map.of(
        "the model", "%d bytes with checksum %08x".formatted(onnx.length, Arrays.hashCode(onnx)),
        "the data", data.fingerprint(),
        "the optimizer",
            driver.optimizer().withSchedule(LearningRateSchedule.constant()).toString(),
        "batchSize", Integer.toString(plan.batchSize),
        "localSteps",
            plan.localSteps == 1 ? "1" : plan.localSteps + " on " + plan.tasks + " replicas",
        "shuffle", Boolean.toString(plan.shuffle),
        "seed", Long.toString(plan.seed));
  }
}
