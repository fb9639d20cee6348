package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.NonFiniteLossException;
import io.benday.error.RunCancelledException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.op.OpCatalog;
import io.benday.session.compile.Support;
import io.benday.session.run.Engine;
import io.benday.session.run.Program;
import io.benday.session.run.Run;
import io.benday.session.train.Division;
import io.benday.session.train.Evaluation;
import io.benday.session.train.Snapshots;
import io.benday.session.train.Stepper;
import io.benday.session.train.TrainingGraph;
import io.benday.session.train.UpdateSettings;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Trains an ONNX model's initializers.
 *
 * {@snippet :
 * try (TrainingSession session =
 *     TrainingSession.open(file, Loss.crossEntropy("label"), Optimizer.adam(1e-3))) {
 *   for (Map<String, Tensor> batch : batches) {
 *     double loss = session.step(batch).loss();
 *   }
 *   session.save(Path.of("trained.onnx"));
 * }
 * }
 *
 * <p>The weights are the unfrozen float initializers of rank 1 or more that the loss has a gradient
 * for. Calls from several threads take turns. A step that fails or is cancelled changes nothing.
 *
 * <p>The {@code open} methods use the plug-ins of the class path; {@link Benday#training(Model,
 * Loss, Optimizer, SessionOptions)} takes others. They throw an {@link InvalidModelException} for a
 * damaged model, an {@link UnsupportedModelException} for an op that is not installed or has no
 * gradient, and an {@link InvalidInputException} for a path, an option or a name that cannot be
 * used.
 */
public final class TrainingSession implements AutoCloseable {
  private final Engine engine;
  private final List<Value> weights;
  private final List<ValueInfo> outputs;

  /** Runs an IR that has no loss. Such a session has none of the fields below. */
  private final @Nullable InferenceSession lossless;

  private final @Nullable TrainingGraph graph;
  private final @Nullable Stepper stepper;
  private final @Nullable Evaluation evaluation;
  private @Nullable Optimizer optimizer;

  TrainingSession(Engine engine, InferenceSession lossless, Graph ir) {
    this.engine = engine;
    this.lossless = lossless;
    graph = null;
    stepper = null;
    evaluation = null;
    outputs = lossless.outputs();
    weights =
        ir.sources().stream()
            .filter(
                value -> value.kind() == Value.Kind.VARIABLE || value.kind() == Value.Kind.STATE)
            .toList();
  }

  TrainingSession(
      Engine engine, Model model, Loss loss, Optimizer optimizer, SessionOptions options) {
    OpCatalog ops = engine.ops();
    Support.requireOps(model.graph(), ops);
    Division division = Division.of(options.configuration());
    this.engine = engine;
    this.optimizer = optimizer;
    lossless = null;
    graph = new TrainingGraph(model, ops, loss.objective, options.weights(), options.flow());
    weights = graph.weights();
    stepper =
        new Stepper(engine, ops, graph, settingsOf(optimizer, graph), options.flow(), division);
    evaluation = new Evaluation(engine, ops, graph, loss.objective, division.microBatches());
    engine.requireGradients(stepper.passes());
    Map<String, ValueInfo> known = new HashMap<>();
    ValueInfo.outputsOf(stepper.passes().outputs(), engine.open(stepper.passes()))
        .forEach(output -> known.put(output.name(), output));
    outputs =
        Stream.concat(graph.stepOutputs().stream(), options.flow().anchors().keySet().stream())
            .distinct()
            .map(name -> known.getOrDefault(name, new ValueInfo(name, ValueType.unknown())))
            .toList();
  }

  private static UpdateSettings settingsOf(Optimizer optimizer, TrainingGraph graph) {
    boolean scheduled = !optimizer.schedule().equals(LearningRateSchedule.constant());
    return UpdateSettings.of(optimizer.settings(), scheduled, graph.variableNames());
  }

  private static <T> T needsLoss(@Nullable T part) {
    if (part == null) {
      throw new InvalidInputException(
          "this session's IR has no loss and no optimizer; give them to Benday.prepare");
    }
    return part;
  }

  private Stepper stepper() {
    return needsLoss(stepper);
  }

  Program passes() {
    return stepper().passes();
  }

  Program update(Map<String, Integer> variableIpus) {
    return stepper().update(variableIpus);
  }

  /**
   * Opens a session that runs a copy of an IR as it is: it is scheduled and lowered, and goes
   * through no pass. If the IR has no loss, a step only runs its graph and applies its updates.
   * Methods that need a loss or an optimizer then throw an {@link InvalidInputException}.
   */
  public static TrainingSession fromIr(Ir ir) {
    return Preparation.trainingSession(ir);
  }

  /** Opens an ONNX file with the default options. */
  public static TrainingSession open(Path file, Loss loss, Optimizer optimizer) {
    return open(file, loss, optimizer, SessionOptions.defaults());
  }

  /**
   * Opens an ONNX file, and the external data beside it. Training changes copies of the weights,
   * and never the file.
   */
  public static TrainingSession open(
      Path file, Loss loss, Optimizer optimizer, SessionOptions options) {
    Model model = Onnx.read(file);
    try {
      return open(model, loss, optimizer, options);
    } catch (InvalidModelException | UnsupportedModelException e) {
      throw e.at(file.toString());
    }
  }

  /** Opens a model that has been read or built, with the default options. */
  public static TrainingSession open(Model model, Loss loss, Optimizer optimizer) {
    return open(model, loss, optimizer, SessionOptions.defaults());
  }

  /**
   * Opens a model that has been read or built. It stays as it is: {@link #model} gives the trained
   * one.
   */
  public static TrainingSession open(
      Model model, Loss loss, Optimizer optimizer, SessionOptions options) {
    return Benday.onClassPath().training(model, loss, optimizer, options);
  }

  /** Returns what a step must be fed: the model's inputs, then the label. */
  public synchronized List<ValueInfo> inputs() {
    return lossless != null
        ? lossless.inputs()
        : ValueInfo.listOf(stepper().passes().signature().required());
  }

  /** Returns what a step gives: the loss, the model's outputs, then the anchors. */
  public List<ValueInfo> outputs() {
    return outputs;
  }

  /**
   * Returns whether cross-entropy finds the classes on the logits' last axis, and not on axis 1.
   * See {@link Loss#withClassAxis}.
   */
  public boolean hasClassesLast() {
    return graph != null && graph.hasClassesLast();
  }

  /** Returns the name of the device that steps use now, such as {@code cpu}. */
  public String deviceName() {
    return engine.deviceName();
  }

  /**
   * Changes device between steps. The whole {@link #state} comes along, so training goes on as it
   * would have, but for rounding.
   *
   * @throws InvalidInputException if there is no such device; the session is then where it was, as
   *     it is if the model does not compile for it
   */
  public synchronized void moveTo(String device) {
    engine.moveTo(device, lossless != null ? lossless.program() : passes());
  }

  /**
   * Compiles for a batch of these shapes, the label's too. Inputs of fixed shape may be left out.
   */
  public synchronized PreparedPlan prepare(Map<String, Shape> shapes) {
    return lossless != null
        ? lossless.prepare(shapes)
        : new PreparedPlan(stepper().prepare(shapes));
  }

  /**
   * Runs the forward and backward passes on a batch of any size that the model allows, and updates
   * the weights. With a {@link DataFlow} of several batches per step, it does so for each.
   *
   * @param batch data for each of the {@link #inputs} by name, which is only read
   * @return the loss and the model's outputs, from before the update
   * @throws InvalidInputException if an input is missing, unknown or does not fit
   * @throws NonFiniteLossException only under {@link SessionOptions#withStopOnNonFiniteLoss}
   * @throws RunCancelledException if the thread is interrupted, or the session is closed
   */
  public synchronized Outputs step(Map<String, ? extends Datum> batch) {
    return engine.call(null, run -> step(batch, run));
  }

  /** Takes a step, or gives up with a {@link RunCancelledException} soon after the time is up. */
  public synchronized Outputs step(Map<String, ? extends Datum> batch, Duration deadline) {
    return engine.call(deadline, run -> step(batch, run));
  }

  private Outputs step(Map<String, ? extends Datum> batch, Run run) {
    if (lossless != null) {
      return lossless.run(batch, run);
    }
    return engine.allOrNothing(
        () -> new Outputs(stepper().step(batch, optimizer().schedule()::factorAt, run)));
  }

  /**
   * Runs the first half of a step, the forward and backward passes, and changes nothing. Sessions
   * that share a batch each do this on their rows, and one {@linkplain #applyGradients applies} the
   * mean.
   *
   * @param batchNumber with the seed, decides what dropout drops; {@link #stepCount} gives the
   *     masks of an ordinary step
   */
  public synchronized Gradients gradients(Map<String, ? extends Datum> batch, long batchNumber) {
    return engine.call(
        null, run -> engine.leavingNoTrace(() -> stepper().gradients(batch, batchNumber, run)));
  }

  /**
   * Runs the second half of a step: clips the gradients, updates the weights, and counts the step.
   *
   * @throws InvalidInputException if they are of another model; nothing is changed then
   */
  public synchronized void applyGradients(Gradients gradients) {
    engine.call(
        null,
        run ->
            engine.allOrNothing(
                () -> {
                  stepper().apply(gradients, optimizer().schedule()::factorAt, run);
                  return gradients;
                }));
  }

  /** Takes a step, and times each node. */
  public synchronized Profile profile(Map<String, ? extends Datum> batch) {
    return engine.call(null, run -> Profiler.of(recorder -> step(batch, run.recordedBy(recorder))));
  }

  /**
   * Runs one batch as inference would with the current weights, and changes nothing.
   *
   * @return the model's outputs, and after them the {@linkplain Outputs#loss loss} unless the label
   *     is left out
   */
  public synchronized Outputs evaluate(Map<String, ? extends Datum> inputs) {
    Evaluation runs = needsLoss(evaluation);
    return engine.call(
        null,
        run ->
            engine.leavingNoTrace(
                () ->
                    runs.hasLabel(inputs)
                        ? new Outputs(runs.score(inputs, run))
                        : new Outputs(runs.predict(inputs, run))));
  }

  /** Returns how many times the weights have been updated. */
  public synchronized long stepCount() {
    return stepper().stepCount();
  }

  /** Returns the optimizer's learning rate for the next update, with its schedule applied. */
  public synchronized double learningRate() {
    return optimizer().learningRate() * optimizer().schedule().factorAt(stepper().stepCount());
  }

  /**
   * Returns the optimizer that the session opened with, or that was {@linkplain #setOptimizer set}
   * last.
   */
  public synchronized Optimizer optimizer() {
    return needsLoss(optimizer);
  }

  /**
   * Sets the optimizer for the steps to come, keeping what it has gathered, such as momentum. New
   * values cost nothing. Another rule, or a setting that only one of the two has, compiles again.
   *
   * @throws InvalidInputException if a setting that was declared constant would change
   */
  public synchronized void setOptimizer(Optimizer next) {
    optimizer().settings().requireConstantsKeptBy(next.settings());
    stepper().use(settingsOf(next, needsLoss(graph)));
    optimizer = next;
  }

  /** Returns copies of the weights and running statistics that training changes, by name. */
  public synchronized SequencedMap<String, Tensor> weights() {
    return Snapshots.copy(engine, weights);
  }

  /**
   * Shows the {@link #weights} to a reader without copying them. The tensors are read-only, and
   * must not be kept after it returns.
   */
  public synchronized void viewWeights(Consumer<SequencedMap<String, Tensor>> reader) {
    reader.accept(Snapshots.view(engine, weights));
  }

  /**
   * Replaces some or all of the {@link #weights} by copies of these.
   *
   * @throws InvalidInputException if a name is no weight's, or a type differs; nothing is changed
   *     then
   */
  public synchronized void setWeights(Map<String, Tensor> replacements) {
    Snapshots.requireAmong(weights, replacements);
    engine.writeState(replacements);
  }

  /**
   * Returns copies of all that the next steps depend on, beside the optimizer's settings: the
   * {@link #weights}, what the optimizer has gathered, the random state and the step count.
   */
  public synchronized SequencedMap<String, Tensor> state() {
    return stepper().state();
  }

  /** As {@link #viewWeights}, for the whole {@link #state}: a checkpoint needs no second copy. */
  public synchronized void viewState(Consumer<SequencedMap<String, Tensor>> reader) {
    reader.accept(stepper().stateView());
  }

  /**
   * Goes on from a {@link #state}, with the same results as the session that it came from.
   *
   * @throws InvalidInputException if it is of another model or optimizer; nothing is changed then
   */
  public synchronized void restoreState(Map<String, Tensor> state) {
    stepper().restore(state);
  }

  /**
   * Returns the model for inference with the current weights. It has the inputs, outputs and
   * initializer names that it came with, and later steps leave it as it is.
   */
  public Model model() {
    return needsLoss(graph).modelWith(weights());
  }

  /**
   * Writes {@link #model} as an ONNX file, as {@link Onnx#write} does. It has no optimizer state:
   * to go on training later, keep the {@link #state} too.
   */
  public void save(Path file) {
    viewWeights(current -> Onnx.write(needsLoss(graph).modelWith(current), file));
  }

  /**
   * Copies a tensor into an entry of one of the model's remote buffers, for later runs to load.
   *
   * @param name {@code RB_} and then the buffer's id
   * @throws InvalidInputException if there is no such buffer or entry, or it holds another type
   */
  public void copyToRemoteBuffer(String name, long entry, Tensor data) {
    engine.hostCopies().copyTo(name, entry, data);
  }

  /**
   * Returns a copy of an entry of one of the model's remote buffers: zeros, if it was never stored.
   *
   * @throws InvalidInputException if there is no such buffer or entry
   */
  public Tensor copyFromRemoteBuffer(String name, long entry) {
    return engine.hostCopies().copyFrom(name, entry);
  }

  /** Frees the device, and cancels a step in flight. The weights can still be read and saved. */
  @Override
  public void close() {
    engine.close();
  }
}
