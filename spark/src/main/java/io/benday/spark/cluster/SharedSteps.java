package io.benday.spark.cluster;

import io.benday.session.Gradients;
import io.benday.session.TrainingSession;
import io.benday.spark.Training;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Takes the driver's session through steps whose passes run on executors. Each is one job: a
 * broadcast, a task for each share of the rows, and a tree aggregation. Only the driver has state
 * that lasts, so a lost executor loses nothing, and a failed job changes nothing.
 */
public final class SharedSteps implements AutoCloseable {
  private final JavaSparkContext spark;
  private final TrainingSession driver;
  private final Broadcast<Workers> workers;
  private final int tasks;
  private final boolean local;

  /**
   * Sends the model to the executors.
   *
   * @param local whether tasks update weights of their own, which are then averaged
   */
  public SharedSteps(
      JavaSparkContext spark,
      TrainingSession driver,
      byte[] onnx,
      Training training,
      int tasks,
      boolean local) {
    this.spark = spark;
    this.driver = driver;
    this.tasks = tasks;
    this.local = local;
    workers = spark.broadcast(new Workers(onnx, training, tasks));
  }

  /** Sends batches that the driver holds along with the tasks, and returns their mean loss. */
  public double step(List<Map<String, Tensor>> batches) {
    Rows rows = new Rows(driver.inputs());
    List<List<Map<String, Tensor>>> cut =
        batches.stream().map(batch -> rows.shares(batch, tasks)).toList();
    List<Tuple2<Integer, byte[][]>> shares = new ArrayList<>();
    for (int index = 0; index < tasks; index++) {
      int task = index;
      shares.add(
          new Tuple2<>(
              task,
              cut.stream()
                  .filter(parts -> task < parts.size())
                  .map(parts -> Wire.encode(parts.get(task)))
                  .toArray(byte[][]::new)));
    }
    return step(Hosting.unwrapping(() -> spark.parallelize(shares, tasks))).loss();
  }

  /**
   * Updates the driver's session, unless no label counts.
   *
   * @param shares for each task, a partition with its number and its encoded rows of each batch
   */
  public Gradients step(JavaRDD<Tuple2<Integer, byte[][]>> shares) {
    Gradients mean = Hosting.unwrapping(() -> aggregate(shares));
    if (mean.lossWeight() > 0) {
      if (local) {
        driver.restoreState(mean.state());
      } else {
        driver.applyGradients(mean);
      }
    }
    return mean;
  }

  private Gradients aggregate(JavaRDD<Tuple2<Integer, byte[][]>> shares) {
    Broadcast<byte[]> start = spark.broadcast(startingPoint());
    try {
      Task task = new Task(workers, start, driver.stepCount(), local);
      return shares.treeAggregate(new Tally(tasks), task, Tally::merge, Tally.DEPTH).mean();
    } finally {
      start.destroy();
    }
  }

  private byte[] startingPoint() {
    List<byte[]> encoded = new ArrayList<>();
    if (local) {
      driver.viewState(state -> encoded.add(Wire.encode(state)));
    } else {
      driver.viewWeights(weights -> encoded.add(Wire.encode(weights)));
    }
    return encoded.getFirst();
  }

  private record Task(Broadcast<Workers> workers, Broadcast<byte[]> start, long step, boolean local)
      implements Function2<Tally, Tuple2<Integer, byte[][]>, Tally> {
    @Override
    public Tally call(Tally tally, Tuple2<Integer, byte[][]> share) {
      return tally.add(share._1(), Contribution.encode(work(share._1(), share._2())));
    }

    private Gradients work(int task, byte[][] batches) {
      if (batches.length == 0) {
        return Contribution.NONE;
      }
      Map<String, Tensor> tensors = Wire.decode(start.value());
      return local
          ? workers.value().localSteps(tensors, task, batches)
          : workers.value().gradients(tensors, step, task, batches[0]);
    }
  }

  @Override
  public void close() {
    if (!spark.sc().isStopped()) {
      workers.destroy();
    }
  }
}
