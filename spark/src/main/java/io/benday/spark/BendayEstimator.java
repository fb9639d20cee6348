package io.benday.spark;

import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.ir.Model;
import io.benday.session.TrainingSession;
import io.benday.spark.cluster.Hosting;
import io.benday.spark.columns.Inputs;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/**
 * An Estimator that trains a model's weights on a DataFrame, with each batch shared among tasks.
 *
 * {@snippet :
 * BendayModel trained =
 *     new BendayEstimator(
 *             BendayModel.of(file).setInputCol("x", "features"),
 *             (benday, model, options) ->
 *                 benday.training(model, Loss.crossEntropy("label"), Optimizer.adam(1e-3), options))
 *         .setBatchSize(512)
 *         .setEpochs(5)
 *         .fit(rows);
 * }
 */
public final class BendayEstimator extends Estimator<BendayModel> {
  private static final long serialVersionUID = 1L;
  private static final int DEFAULT_BATCH_SIZE = 32;

  private final String uid;
  private final BendayModel start;

  /**
   * Takes the label from the column that the loss names.
   *
   * @param start the first weights; the fitted model gets its columns and other parameters too
   */
  public BendayEstimator(BendayModel start, Training training) {
    this(Identifiable.randomUID("bendayEstimator"), start.copy(ParamMap.empty()));
    set(training(), training);
  }

  private BendayEstimator(String uid, BendayModel start) {
    this.uid = uid;
    this.start = start;
    setDefault(epochs(), 1);
    setDefault(batchSize(), DEFAULT_BATCH_SIZE);
    setDefault(replicas(), 0);
    setDefault(localSteps(), 1);
    setDefault(shuffle(), true);
    setDefault(seed(), 0L);
    setDefault(checkpointFolder(), "");
    setDefault(checkpointEvery(), 0);
  }

  /**
   * Returns the parameter that holds the {@link Training}. A grid of these searches over losses and
   * optimizers.
   */
  public Param<Training> training() {
    return new Param<>(this, "training", "opens a session with the loss and the optimizer");
  }

  /** Returns the parameter behind {@link #setEpochs}. */
  public IntParam epochs() {
    return atLeast(1, "epochs", "passes over the data");
  }

  /** Sets the passes over the data: 1 by default. Those that a checkpoint has done count. */
  public BendayEstimator setEpochs(int count) {
    return with(epochs(), count);
  }

  /** Returns the parameter behind {@link #setBatchSize}. */
  public IntParam batchSize() {
    return atLeast(1, "batchSize", "rows for each update, over all tasks");
  }

  /** Sets the rows for each update, over all tasks: 32 by default. */
  public BendayEstimator setBatchSize(int rows) {
    return with(batchSize(), rows);
  }

  /**
   * Returns the parameter behind {@link #setReplicas}, which is 0 for Spark's default parallelism.
   */
  public IntParam replicas() {
    return atLeast(0, "replicas", "tasks that share a batch; 0 for Spark's default parallelism");
  }

  /** Sets how many tasks share a batch: Spark's default parallelism, unless this is called. */
  public BendayEstimator setReplicas(int tasks) {
    return with(replicas(), tasks);
  }

  /** Returns the parameter behind {@link #setLocalSteps}, which is 1 by default. */
  public IntParam localSteps() {
    return atLeast(1, "localSteps", "steps that a task takes alone between averagings");
  }

  /**
   * Above 1, each task takes that many steps alone, on its shares, and then the weights and the
   * optimizer's state are averaged. That takes fewer jobs, and is not the update of one process.
   */
  public BendayEstimator setLocalSteps(int steps) {
    return with(localSteps(), steps);
  }

  /** Returns the parameter behind {@link #setShuffle}. */
  public BooleanParam shuffle() {
    return new BooleanParam(this, "shuffle", "whether each epoch takes the rows in a new order");
  }

  /** Says whether each epoch takes the rows in a new order, as it does by default. */
  public BendayEstimator setShuffle(boolean shuffled) {
    return with(shuffle(), shuffled);
  }

  /** Returns the parameter behind {@link #setSeed}. */
  public LongParam seed() {
    return new LongParam(this, "seed", "decides the order of the rows, and what dropout drops");
  }

  /** Sets what decides the order of the rows, and what dropout drops: 0 by default. */
  public BendayEstimator setSeed(long value) {
    return with(seed(), value);
  }

  /**
   * Returns the parameter behind {@link #setCheckpointFolder}, which is empty for no checkpoints.
   */
  public Param<String> checkpointFolder() {
    return new Param<>(this, "checkpointFolder", "a folder on the driver; empty for none");
  }

  /** Writes a checkpoint on the driver after each epoch, and goes on from the latest one there. */
  public BendayEstimator setCheckpointFolder(Path folder) {
    return with(checkpointFolder(), folder.toString());
  }

  /** Returns the parameter behind {@link #setCheckpointEvery}. */
  public IntParam checkpointEvery() {
    return atLeast(0, "checkpointEvery", "batches between further checkpoints; 0 for none");
  }

  /**
   * Also writes a checkpoint after every so many batches, if there is a folder. The default, 0,
   * writes none within an epoch.
   */
  public BendayEstimator setCheckpointEvery(int batches) {
    return with(checkpointEvery(), batches);
  }

  private IntParam atLeast(int least, String name, String meaning) {
    return new IntParam(this, name, meaning, ParamValidators.gtEq(least));
  }

  private <T> BendayEstimator with(Param<T> parameter, T value) {
    set(parameter, value);
    return this;
  }

  private int number(IntParam parameter) {
    return (Integer) getOrDefault(parameter);
  }

  /**
   * Trains, and returns a new stage with the trained weights. The rows must come in the same order
   * if Spark computes them again.
   *
   * @throws InvalidInputException if a column does not suit its input, there are too few rows for
   *     one batch, or the checkpoint folder holds another run
   * @throws RunFailedException if the loss or a weight stops being finite
   */
  @Override
  public BendayModel fit(Dataset<?> dataset) {
    transformSchema(dataset.schema());
    long seed = (Long) getOrDefault(seed());
    int asked = number(replicas());
    int tasks = asked > 0 ? asked : Hosting.taskSlots(dataset.sparkSession().sparkContext());
    // A share that is larger than the model's fixed size goes through it in several parts.
    int fixed = start.fixedRows();
    int parts = fixed == 0 ? 1 : Math.ceilDiv(Math.ceilDiv(number(batchSize()), fixed), tasks);
    Training training = opener(getOrDefault(training()), start.choices(), seed, parts);
    try (TrainingSession driver =
        training.open(Hosting.benday(), start.model(), Hosting.options())) {
      Map<String, String> columns = Pairs.toMap(start.getOrDefault(start.inputCols()));
      Inputs inputs = new Inputs(driver.inputs(), columns, dataset.schema());
      Fit.Plan plan =
          new Fit.Plan(
              number(epochs()),
              number(batchSize()),
              tasks,
              number(localSteps()),
              (Boolean) getOrDefault(shuffle()),
              seed,
              getOrDefault(checkpointFolder()),
              number(checkpointEvery()));
      Model trained = new Fit(driver, start.source().onnx, training, plan).on(dataset, inputs);
      return start.copyValues(BendayModel.of(trained), ParamMap.empty()).setParent(this);
    }
  }

  private static Training opener(
      Training training, ModelSource.Choices choices, long seed, int parts) {
    return (benday, model, options) ->
        training.open(
            benday,
            model,
            choices.applyTo(options.withAccumulation(parts).with("seed", Long.toString(seed))));
  }

  /** Returns the schema that the fitted model gives. It reads no rows. */
  @Override
  public StructType transformSchema(StructType schema) {
    return start.transformSchema(schema);
  }

  /** Returns the stage's identifier, which its copies share. */
  @Override
  public String uid() {
    return uid;
  }

  /** Returns an estimator with the same first weights, and with further parameters set. */
  @Override
  public BendayEstimator copy(ParamMap extra) {
    return copyValues(new BendayEstimator(uid, start), extra);
  }
}
