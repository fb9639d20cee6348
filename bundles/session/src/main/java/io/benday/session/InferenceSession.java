package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.session.flow.Anchors;
import io.benday.session.flow.Flow;
import io.benday.session.flow.Gathering;
import io.benday.session.run.Engine;
import io.benday.session.run.Program;
import io.benday.session.run.Run;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model that is ready to run. Many threads may share one.
 *
 * {@snippet :
 * try (InferenceSession session = InferenceSession.open(Path.of("model.onnx"))) {
 *   float[] scores = session.run(pixels, 1, 3, 224, 224).floats();
 * }
 * }
 *
 * <p>The first run with each set of input shapes compiles a plan, which later runs reuse. Inputs
 * are never written to. Interrupting a thread stops its run with a {@link RunCancelledException},
 * and leaves the thread's interrupt flag set.
 *
 * <p>The {@code open} methods use the plug-ins of the class path; {@link Benday#inference(Model,
 * SessionOptions)} takes others. A model's faults show when it opens, as far as they can without
 * inputs: an {@link InvalidModelException} if it is damaged or breaks a rule, and an {@link
 * UnsupportedModelException} if it needs an op that is not installed. A path or an option that
 * cannot be used gives an {@link InvalidInputException}.
 */
public final class InferenceSession implements AutoCloseable {
  private final Engine engine;
  private final Flow flow;
  private final Program program;
  private final List<ValueInfo> outputs;

  InferenceSession(Engine engine, Model model, SessionOptions options) {
    this(engine, programOf(model, options), options.flow());
  }

  InferenceSession(Engine engine, Program program, Flow flow) {
    this.engine = engine;
    this.flow = flow;
    this.program = program;
    this.outputs = ValueInfo.outputsOf(program.outputs(), engine.open(program));
  }

  private static Program programOf(Model model, SessionOptions options) {
    if (options.configuration().accumulation() > 1) {
      throw new InvalidInputException(
          "accumulationFactor is for training; an inference session has no gradients to accumulate");
    }
    if (options.configuration().replicas() > 1) {
      throw new InvalidInputException(
          "replicationFactor is for training; for inference, many threads may share one session");
    }
    Graph graph = model.graph().copy();
    Anchors.addForInference(graph, options.flow());
    return new Program(graph, Optional.empty(), Optional.empty())
        .atDepth(options.flow().batchesPerStep());
  }

  Program program() {
    return program;
  }

  /**
   * Opens a session that runs a copy of an IR as it is: it is scheduled and lowered, and goes
   * through no pass. It need have no inputs and no outputs.
   *
   * @throws InvalidInputException if the IR was prepared for training
   */
  public static InferenceSession fromIr(Ir ir) {
    return Preparation.inferenceSession(ir);
  }

  /** Opens an ONNX file with the default options. */
  public static InferenceSession open(Path file) {
    return open(file, SessionOptions.defaults());
  }

  /**
   * Opens an ONNX file, and the external data beside it. Weights are mapped into memory, so do not
   * write into the files while the session is in use.
   */
  public static InferenceSession open(Path file, SessionOptions options) {
    Model model = Onnx.read(file);
    try {
      return open(model, options);
    } catch (InvalidModelException | UnsupportedModelException e) {
      throw e.at(file.toString());
    }
  }

  /** Opens a model's bytes with the default options. Leave the array as it is afterwards. */
  public static InferenceSession open(byte[] onnx) {
    return open(onnx, SessionOptions.defaults());
  }

  /** Opens a model without external data. Its weights stay in the array, so leave that as it is. */
  public static InferenceSession open(byte[] onnx, SessionOptions options) {
    return open(Onnx.read(onnx), options);
  }

  /** Opens a model from a stream, with the default options. It leaves the stream open. */
  public static InferenceSession open(InputStream onnx) {
    return open(onnx, SessionOptions.defaults());
  }

  /** Opens a model without external data. It reads the stream to its end, and leaves it open. */
  public static InferenceSession open(InputStream onnx, SessionOptions options) {
    return open(Onnx.read(onnx), options);
  }

  /** Opens a model on the class path, named as for {@link Class#getResource}. */
  public static InferenceSession openResource(Class<?> owner, String name) {
    return openResource(owner, name, SessionOptions.defaults());
  }

  /**
   * Opens a model on the class path, and the external data beside it.
   *
   * @param name as for {@link Class#getResource}: in the owner's package, unless it starts with /
   */
  public static InferenceSession openResource(Class<?> owner, String name, SessionOptions options) {
    return open(Onnx.readResource(owner, name), options);
  }

  /** Opens a model that has been read or built, with the default options. */
  public static InferenceSession open(Model model) {
    return open(model, SessionOptions.defaults());
  }

  /**
   * Opens a model that has been read or built. The session copies the graph, and shares its
   * tensors.
   */
  public static InferenceSession open(Model model, SessionOptions options) {
    return Benday.onClassPath().inference(model, options);
  }

  /** Returns the inputs that must be fed. */
  public List<ValueInfo> inputs() {
    return ValueInfo.listOf(program.signature().required());
  }

  /** Returns the inputs that have default data, and so may be left out. */
  public List<ValueInfo> optionalInputs() {
    return ValueInfo.listOf(program.signature().optional());
  }

  /** Returns the outputs. Their shapes are hints: those of a run follow from its inputs. */
  public List<ValueInfo> outputs() {
    return outputs;
  }

  /** Returns the name of the device that runs use now, such as {@code cpu}. */
  public String deviceName() {
    return engine.deviceName();
  }

  /**
   * Changes device. Runs in flight end on the old one. The model is compiled at once, for the
   * newest shapes that it has met.
   *
   * @throws InvalidInputException if there is no such device; the session is then where it was, as
   *     it is if the model does not compile for it
   */
  public void moveTo(String device) {
    engine.moveTo(device, program);
  }

  /**
   * Compiles for these input shapes ahead of a run. Inputs of fixed shape may be left out.
   *
   * @throws InvalidInputException if a name is no input's, or a dimension is left open
   */
  public PreparedPlan prepare(Map<String, Shape> shapes) {
    return new PreparedPlan(List.of(engine.compiled(program, shapes)));
  }

  /**
   * Runs the model on data by input name. The data is only read, and must not change during the
   * call. An input of a smaller float type also takes float32 data, and rounds it.
   *
   * @throws InvalidInputException if an input is missing or unknown, or has an element type or a
   *     shape that the model does not take
   * @throws RunCancelledException if the thread is interrupted, or the session is closed
   * @throws RunFailedException if memory runs out, or a plug-in fails
   */
  public Outputs run(Map<String, ? extends Datum> inputs) {
    return engine.call(null, run -> run(inputs, run));
  }

  /**
   * Runs for at most the given time, compiling included.
   *
   * @throws RunCancelledException soon after the time is up; the session stays usable
   */
  public Outputs run(Map<String, ? extends Datum> inputs, Duration deadline) {
    return engine.call(deadline, run -> run(inputs, run));
  }

  Outputs run(Map<String, ? extends Datum> inputs, Run run) {
    if (flow.batchesPerStep() == 1) {
      return new Outputs(engine.run(program, inputs, run));
    }
    Gathering gathering = new Gathering(flow, outputs.stream().map(ValueInfo::name).toList(), 1);
    engine.runAll(program, flow.batches(inputs), run, _ -> {}, gathering::addWhole);
    return new Outputs(gathering.results());
  }

  /**
   * Runs a model that has one input.
   *
   * @throws InvalidInputException if it has more or fewer that must be fed
   */
  public Outputs run(Tensor input) {
    return run(Map.of(program.signature().soleInput(), input));
  }

  /**
   * Runs a model that has one input, on data in row-major order.
   *
   * @param dims may be left out where the model leaves at most one dimension open
   */
  public Outputs run(float[] input, long... dims) {
    Tensor tensor = Tensor.of(input, dims);
    return run(dims.length > 0 ? tensor : program.signature().shapeForSoleInput(tensor));
  }

  /** Runs once, and times each node. The first runs of a JVM are slow, so warm up first. */
  public Profile profile(Map<String, ? extends Datum> inputs) {
    return engine.call(null, run -> Profiler.of(recorder -> run(inputs, run.recordedBy(recorder))));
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

  /**
   * Frees the device. Runs in flight, and later ones, get a {@link RunCancelledException}. Closing
   * twice does no harm, and outputs stay valid.
   */
  @Override
  public void close() {
    engine.close();
  }
}
