package io.benday.session;

import io.benday.device.State;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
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
import io.benday.session.train.Goal;
import io.benday.session.train.InferenceForm;
import io.benday.session.train.Weights;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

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
 */
public final class TrainingSession implements AutoCloseable {
  private final Engine engine;

  /** The model as it is saved, with its first weights. */
  private final Model inferenceModel;

  private final Graph trainingGraph;
  private final List<Value> weights;
  private final List<ValueInfo> outputs;
  private final String lossName;

  /** The label's name, if it is not among the model's own inputs. */
  private final Optional<String> extraLabel;

  private final Program prediction;
  private final Program validation;
  private final String validationLossName;
  private Program training;
  private Optimizer optimizer;

  TrainingSession(
      Engine engine,
      OpCatalog ops,
      Model model,
      Loss loss,
      Optimizer optimizer,
      List<String> frozen) {
    Support.requireOps(model.graph(), ops);
    this.engine = engine;
    this.optimizer = optimizer;
    inferenceModel = model.withGraph(InferenceForm.of(model.graph(), ops));

    trainingGraph = model.graph().copy();
    ops.inferTypes(trainingGraph);
    Graph.Output lossOutput = loss.addTo(trainingGraph, ops);
    lossName = lossOutput.name();
    putFirst(trainingGraph, lossOutput);
    weights = Weights.choose(trainingGraph, ops, lossOutput.value(), frozen);
    training = new Program(trainingGraph, Optional.of(optimizer.goal(lossName)));

    prediction = new Program(inferenceGraphOnState(), Optional.empty());
    Graph withLoss = inferenceGraphOnState();
    validationLossName = loss.addTo(withLoss, ops).name();
    validation = new Program(withLoss, Optional.empty());
    extraLabel =
        loss.label().filter(label -> !prediction.signature().required().containsKey(label));
    outputs = ValueInfo.outputsOf(trainingGraph, engine.open(training));
  }

  private static void putFirst(Graph graph, Graph.Output first) {
    for (Graph.Output output : graph.outputs()) {
      if (!output.equals(first)) {
        graph.removeOutput(output.name());
        graph.addOutput(output.name(), output.value(), output.declaredType());
      }
    }
  }

  /** Its weights are read from the session's state, so its plans stay good as they change. */
  private Graph inferenceGraphOnState() {
    Graph graph = inferenceModel.graph().copy();
    for (Value weight : weights) {
      graph.redefine(graph.value(weight.name()), weight.kind(), weight.initializer().orElseThrow());
    }
    return graph;
  }

  public static TrainingSession open(Path file, Loss loss, Optimizer optimizer) {
    return open(file, loss, optimizer, SessionOptions.defaults());
  }

  public static TrainingSession open(
      Path file, Loss loss, Optimizer optimizer, SessionOptions options) {
    Model model = Onnx.read(file);
    try {
      return open(model, loss, optimizer, options);
    } catch (InvalidModelException | UnsupportedModelException e) {
      throw e.at(file.toString());
    }
  }

  public static TrainingSession open(Model model, Loss loss, Optimizer optimizer) {
    return open(model, loss, optimizer, SessionOptions.defaults());
  }

  /** Opens a session with the plug-ins of the class path, as every {@code open} method does. */
  public static TrainingSession open(
      Model model, Loss loss, Optimizer optimizer, SessionOptions options) {
    return Benday.onClassPath().training(model, loss, optimizer, options);
  }

  /** Returns what a step must be fed: the model's inputs, then the label. */
  public synchronized List<ValueInfo> inputs() {
    return ValueInfo.listOf(training.signature().required());
  }

  /** Returns what a step gives: the loss, then the model's outputs. */
  public List<ValueInfo> outputs() {
    return outputs;
  }

  public String deviceName() {
    return engine.deviceName();
  }

  /** Compiles a step for these shapes, the label's too. Inputs of fixed shape may be left out. */
  public synchronized PreparedPlan prepare(Map<String, Shape> shapes) {
    return new PreparedPlan(engine.prepare(training, shapes));
  }

  /**
   * Runs the forward and backward passes on a batch of any size that the model allows, and updates
   * the weights.
   *
   * @return the loss and the model's outputs, from before the update
   */
  public synchronized Outputs step(Map<String, ? extends Datum> batch) {
    return new Outputs(engine.run(training, batch, null, null), lossName);
  }

  /** Takes a step, or gives up with a {@link RunCancelledException} soon after the time is up. */
  public synchronized Outputs step(Map<String, ? extends Datum> batch, Duration deadline) {
    return new Outputs(engine.run(training, batch, deadline, null), lossName);
  }

  /** Takes a step, and times each node. */
  public synchronized Profile profile(Map<String, ? extends Datum> batch) {
    return Profile.of(
        recorder -> new Outputs(engine.run(training, batch, null, recorder), lossName));
  }

  /**
   * Runs the model as inference would with the current weights, and changes nothing.
   *
   * @return the model's outputs, and after them the {@linkplain Outputs#loss loss} unless the label
   *     is left out
   */
  public synchronized Outputs evaluate(Map<String, ? extends Datum> inputs) {
    if (extraLabel.isPresent() && !inputs.containsKey(extraLabel.get())) {
      return new Outputs(engine.run(prediction, inputs, null, null), null);
    }
    return new Outputs(engine.run(validation, inputs, null, null), validationLossName);
  }

  public synchronized Optimizer optimizer() {
    return optimizer;
  }

  /**
   * Sets the optimizer for the steps to come, keeping what it has gathered, such as momentum. New
   * values cost nothing; another rule, or a setting that changes to or from 0, compiles again. The
   * learning rate may always be 0.
   */
  public synchronized void setOptimizer(Optimizer next) {
    Goal goal = next.goal(lossName);
    if (!goal.sharesPlansWith(optimizer.goal(lossName))) {
      engine.forget(training);
      training = new Program(trainingGraph, Optional.of(goal));
    }
    engine.writeState(goal.asState());
    optimizer = next;
  }

  /** Returns copies of the weights and running statistics that training changes, by name. */
  public synchronized SequencedMap<String, Tensor> weights() {
    State state = engine.readState();
    SequencedMap<String, Tensor> copies = new LinkedHashMap<>();
    weights.forEach(weight -> copies.put(weight.name(), state.of(weight).copy()));
    return copies;
  }

  /** Replaces some or all of the {@link #weights} by copies of these. */
  public synchronized void setWeights(Map<String, Tensor> replacements) {
    Map<String, ValueType> types = new LinkedHashMap<>();
    weights.forEach(weight -> types.put(weight.name(), weight.type()));
    replacements.forEach(
        (name, data) -> {
          ValueType type = types.get(name);
          if (type == null) {
            throw new InvalidInputException(
                "there is no weight named '" + name + "'; weights() has those that are trained");
          }
          if (!type.equals(data.type())) {
            throw new InvalidInputException(
                "weight '" + name + "' is " + type + ", but was given " + data.type());
          }
        });
    engine.writeState(replacements);
  }

  /**
   * Returns the model for inference with the current weights. It has the inputs, outputs and
   * initializer names that it came with, and later steps leave it as it is.
   */
  public Model model() {
    Graph graph = inferenceModel.graph().copy();
    weights()
        .forEach((name, data) -> graph.redefine(graph.value(name), graph.value(name).kind(), data));
    return inferenceModel.withGraph(graph);
  }

  /** Writes {@link #model} as an ONNX file. */
  public void save(Path file) {
    Onnx.write(model(), file);
  }

  /** Frees the device, and cancels a step in flight. The weights can still be read and saved. */
  @Override
  public void close() {
    engine.close();
  }
}
