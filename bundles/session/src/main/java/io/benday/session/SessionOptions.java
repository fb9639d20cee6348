package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.internal.compiler.Replicas;
import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.plugin.Options;
import io.benday.session.compile.Configuration;
import io.benday.session.flow.Flow;
import io.benday.session.train.Weights;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a session compiles and runs. Immutable: start from {@link #defaults}, and each {@code with}
 * method gives a changed copy.
 *
 * {@snippet :
 * SessionOptions.defaults().withDevice("ipu-sim").with("ipus", "2").withThreads(4);
 * }
 *
 * <p>Names and values are checked when the session opens. An option that no installed bundle
 * declares, or a value that it cannot take, then gives an {@link InvalidInputException}.
 */
public final class SessionOptions {
  private static final SessionOptions DEFAULTS =
      new SessionOptions(
          Optional.empty(),
          Options.NONE,
          Patterns.of(PatternLevel.DEFAULT),
          new Weights.Choice(List.of(), List.of()),
          DataFlow.batchesPerStep(1));

  private final Optional<String> device;
  private final Options options;
  private final Patterns patterns;
  private final Weights.Choice weights;
  private final DataFlow dataFlow;

  private SessionOptions(
      Optional<String> device,
      Options options,
      Patterns patterns,
      Weights.Choice weights,
      DataFlow dataFlow) {
    this.device = device;
    this.options = options;
    this.patterns = patterns;
    this.weights = weights;
    this.dataFlow = dataFlow;
  }

  /** Chooses the {@code cpu} device where it is installed, all cores and the default patterns. */
  public static SessionOptions defaults() {
    return DEFAULTS;
  }

  /**
   * Chooses the device by name: {@code cpu}, {@code reference}, {@code ipu-sim}, or one that a
   * plug-in adds.
   */
  public SessionOptions withDevice(String name) {
    return new SessionOptions(Optional.of(name), options, patterns, weights, dataFlow);
  }

  /** Sets the option {@code threads}: how many one run may use, or 0 for all cores. */
  public SessionOptions withThreads(int count) {
    return with(Configuration.THREADS.name(), Integer.toString(count));
  }

  /** Chooses the rewrites. A change may name a transform too, such as one of a device's fusions. */
  public SessionOptions withPatterns(Patterns newPatterns) {
    return new SessionOptions(device, options, newPatterns, weights, dataFlow);
  }

  /**
   * Sets an option by name. Plug-ins declare their own. The session's are {@code threads}, {@code
   * planCacheSize} (how many sets of input shapes stay compiled: 32) and {@code verifyPasses}
   * (whether the graph is verified after every pass: false).
   */
  public SessionOptions with(String name, String value) {
    return new SessionOptions(device, options.with(name, value), patterns, weights, dataFlow);
  }

  /**
   * Keeps training from changing these initializers too. In a name, {@code *} stands for any text,
   * {@code ?} for one character, and a range such as {@code [0-4]} for one digit.
   */
  public SessionOptions withFrozen(String... names) {
    Weights.Choice choice = new Weights.Choice(weights.trained(), joined(weights.frozen(), names));
    return new SessionOptions(device, options, patterns, choice, dataFlow);
  }

  /** Freezes every initializer but these, and those of earlier calls. Globs work here too. */
  public SessionOptions withTrained(String... names) {
    Weights.Choice choice = new Weights.Choice(joined(weights.trained(), names), weights.frozen());
    return new SessionOptions(device, options, patterns, choice, dataFlow);
  }

  /**
   * Sets the option {@code accumulationFactor}. A training step then cuts its batch into that many
   * micro-batches, which take less memory, and makes the same update. The default is 1, and an
   * inference session refuses more.
   */
  public SessionOptions withAccumulation(int microBatches) {
    return with(Configuration.ACCUMULATION.name(), Integer.toString(microBatches));
  }

  /**
   * Sets the option {@code replicationFactor}. That many copies of the graph then share the rows of
   * each batch, and add up their gradients to make the same update. The default is 1, and an
   * inference session refuses more.
   */
  public SessionOptions withReplicas(int count) {
    return with(Replicas.COUNT.name(), Integer.toString(count));
  }

  /**
   * Sets the option {@code stopOnNonFiniteLoss}. A step whose loss is NaN or infinite then throws a
   * {@link io.benday.error.NonFiniteLossException}, and changes nothing. It is off by default.
   */
  public SessionOptions withStopOnNonFiniteLoss(boolean stop) {
    return with("stopOnNonFiniteLoss", Boolean.toString(stop));
  }

  /**
   * Sets the batches for each call, and the further tensors to return: by default one, and none.
   */
  public SessionOptions withDataFlow(DataFlow newDataFlow) {
    return new SessionOptions(device, options, patterns, weights, newDataFlow);
  }

  private static List<String> joined(List<String> earlier, String[] names) {
    return Stream.concat(earlier.stream(), Arrays.stream(names)).toList();
  }

  Configuration configuration() {
    return new Configuration(device, options, patterns);
  }

  Weights.Choice weights() {
    return weights;
  }

  Flow flow() {
    return dataFlow.flow;
  }
}
