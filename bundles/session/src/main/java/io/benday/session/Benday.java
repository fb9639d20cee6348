package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.op.OpCatalog;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import io.benday.session.compile.PreparedGraph;
import io.benday.session.compile.Rehearsal;
import io.benday.session.compile.Support;
import io.benday.session.host.Host;
import io.benday.session.run.Engine;
import io.benday.tensor.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The runtime: a set of installed extensions, from which sessions and builders are made. It is safe
 * for many threads. Under OSGi, the session bundle publishes one as a service.
 *
 * <p>Start with {@link #onClassPath}. A runtime needs no closing, but the sessions that it opens
 * do.
 */
public final class Benday {
  private final Host host;
  private final UnaryOperator<Registry> additions;

  private Benday(Host host, UnaryOperator<Registry> additions) {
    this.host = host;
    this.additions = additions;
  }

  /**
   * Returns a runtime with the plug-ins that are on the same class path as Benday. Each call looks
   * for them again, so keep the result to open many sessions.
   */
  public static Benday onClassPath() {
    Rehearsal.startOnce();
    return of(Registry.discover(Benday.class.getClassLoader()));
  }

  /** Returns a runtime with exactly these extensions. */
  public static Benday of(Registry registry) {
    return following(() -> registry);
  }

  /**
   * Returns a runtime whose extensions may change. Sessions ask for the current snapshot at every
   * run, and recompile when it differs from the last.
   */
  public static Benday following(Supplier<Registry> snapshots) {
    return new Benday(Host.of(snapshots), UnaryOperator.identity());
  }

  /**
   * Returns a runtime that also has this extension, ranked above all others. This one stays as it
   * is.
   */
  public Benday with(Extension extension) {
    return new Benday(host, snapshot -> additions.apply(snapshot).with(extension));
  }

  /** Returns the extensions that are installed now. It waits for an update that is under way. */
  public Registry registry() {
    return additions.apply(host.get());
  }

  /**
   * Returns a line for each thing that the model needs and no installed bundle provides. The list
   * is empty if nothing is missing.
   */
  public List<String> unsupported(Model model) {
    return Support.unsupported(linked(model).graph(), ops());
  }

  /** Opens a session that runs a model, with the default options. */
  public InferenceSession inference(Model model) {
    return inference(model, SessionOptions.defaults());
  }

  /**
   * Opens a session that runs a model with this runtime's extensions. {@link InferenceSession} says
   * what is thrown.
   */
  public InferenceSession inference(Model model, SessionOptions options) {
    return new InferenceSession(engine(options), linked(model), options);
  }

  /** Opens a session that trains a model, with the default options. */
  public TrainingSession training(Model model, Loss loss, Optimizer optimizer) {
    return training(model, loss, optimizer, SessionOptions.defaults());
  }

  /**
   * Opens a session that trains a model with this runtime's extensions. The model itself stays as
   * it is. {@link TrainingSession} says what is thrown.
   */
  public TrainingSession training(
      Model model, Loss loss, Optimizer optimizer, SessionOptions options) {
    Engine engine = engine(options);
    try {
      return new TrainingSession(engine, linked(model), loss, optimizer, options);
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /** Runs every pass on a model for inference, whose inputs have fixed shapes, and runs nothing. */
  public Ir prepare(Model model, SessionOptions options) {
    return prepare(model, options, Map.of());
  }

  /**
   * Prepares for inference on the shapes of one batch. Inputs of fixed shape may be left out.
   *
   * @throws InvalidInputException if a name is no input's, or a dimension is left open
   */
  public Ir prepare(Model model, SessionOptions options, Map<String, Shape> shapes) {
    return prepare(model, options, shapes, PassObserver.NONE);
  }

  /** Prepares for inference on the shapes of one batch, and shows the graph after each pass. */
  public Ir prepare(
      Model model, SessionOptions options, Map<String, Shape> shapes, PassObserver observer) {
    return new Preparation(this, options, shapes, observer).forInference(linked(model));
  }

  /** Runs every pass on a training step, whose inputs have fixed shapes, and runs nothing. */
  public Ir prepare(Model model, Loss loss, Optimizer optimizer, SessionOptions options) {
    return prepare(model, loss, optimizer, options, Map.of());
  }

  /**
   * Prepares for the shapes of one batch, the label's too. With accumulation, that is cut into
   * micro-batches as a step's is.
   */
  public Ir prepare(
      Model model,
      Loss loss,
      Optimizer optimizer,
      SessionOptions options,
      Map<String, Shape> shapes) {
    return prepare(model, loss, optimizer, options, shapes, PassObserver.NONE);
  }

  /** Prepares a training step for the shapes of one batch, and shows the graph after each pass. */
  public Ir prepare(
      Model model,
      Loss loss,
      Optimizer optimizer,
      SessionOptions options,
      Map<String, Shape> shapes,
      PassObserver observer) {
    return new Preparation(this, options, shapes, observer)
        .forTraining(linked(model), loss, optimizer);
  }

  /** Starts an empty IR, whose transforms and sessions follow these options. */
  public Ir ir(SessionOptions options) {
    return new Ir(this, options, new Graph(), Optional.empty());
  }

  /** Starts an empty model, whose standard ops follow opset {@value OpId#DEFAULT_OPSET}. */
  public Builder builder() {
    return builder(OpId.DEFAULT_OPSET);
  }

  /** Starts an empty model, whose standard ops follow the given opset. */
  public Builder builder(int opset) {
    return builder(Model.of(new Graph()).withOpsets(Map.of(OpId.ONNX, opset)));
  }

  /**
   * Starts from a copy of a model. New nodes follow its opset.
   *
   * @throws UnsupportedModelException if the model has an op that is not installed
   */
  public Builder builder(Model model) {
    Model linked = linked(model);
    return new Builder(ops(), linked, linked.graph().copy());
  }

  /** An installed op wins over a local function of its name, unless it declines the call. */
  private Model linked(Model model) {
    if (!model.hasFunctions()) {
      return model;
    }
    OpCatalog ops = ops();
    Model preferred = model.preferringOps(op -> ops.find(op).isPresent());
    return preferred.equals(model) || accepts(ops, preferred) || !accepts(ops, model)
        ? preferred
        : model.withGraph(model.graph());
  }

  private static boolean accepts(OpCatalog ops, Model model) {
    try {
      PreparedGraph.checked(model.graph(), ops);
      return true;
    } catch (InvalidModelException | UnsupportedModelException _) {
      return false;
    }
  }

  Engine engine(SessionOptions options) {
    return new Engine(host, additions, options.configuration());
  }

  OpCatalog ops() {
    return new OpCatalog(registry());
  }
}
