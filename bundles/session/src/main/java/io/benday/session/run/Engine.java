package io.benday.session.run;

import io.benday.device.State;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.op.OpCatalog;
import io.benday.pass.Phase;
import io.benday.plugin.Registry;
import io.benday.remote.RemoteBuffer;
import io.benday.session.PassObserver;
import io.benday.session.compile.Compiled;
import io.benday.session.compile.Configuration;
import io.benday.session.compile.Target;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The core of a session. It owns the state, keeps a device open for the host's current snapshot,
 * and runs programs on it. Safe for many threads.
 */
public final class Engine {
  /** What a run computed: a datum for each name. */
  public record Results(List<String> names, List<Datum> data) {
    public static Results of(Map<String, Datum> all) {
      return new Results(List.copyOf(all.keySet()), List.copyOf(all.values()));
    }

    public Datum get(String name) {
      return data.get(names.indexOf(name));
    }

    public Results only(List<String> kept) {
      return new Results(kept, kept.stream().map(this::get).toList());
    }
  }

  private static final long MEBIBYTE = 1 << 20;

  final State state;
  private final HostCopies hostCopies;
  private final Supplier<Registry> host;
  private final Configuration configuration;
  private final String deviceName;
  private volatile @Nullable OpenDevice current;
  private volatile boolean closed;

  public Engine(Supplier<Registry> host, Configuration configuration) {
    this.host = host;
    this.configuration = configuration;
    this.deviceName = configuration.deviceName(host.get());
    this.state = new State(configuration.options());
    this.hostCopies = new HostCopies(state.remote());
  }

  public HostCopies hostCopies() {
    return hostCopies;
  }

  /** Does a training step, which may take several runs, so that all its stores count or none. */
  public <T> T allOrNothing(Supplier<T> step) {
    return state.remote().allOrNothing(step);
  }

  /** Does runs that are to change nothing, even where the model stores to its own buffers. */
  public <T> T leavingNoTrace(Supplier<T> runs) {
    return hostCopies.hasBuffers() ? state.remote().leavingNoTrace(runs) : runs.get();
  }

  public String deviceName() {
    return deviceName;
  }

  /**
   * Compiles the session's first program as far as it can without inputs, so that its faults show
   * when the session opens. Returns the types found for its outputs.
   */
  public Map<String, ValueType> open(Program program) {
    Map<String, ValueType> types = new HashMap<>();
    try {
      Graph general = general(program);
      general.outputs().forEach(output -> types.put(output.name(), output.value().type()));
      hostCopies.register(RemoteBuffer.usedBy(general));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    return types;
  }

  /** Returns the ops that are installed now. */
  public OpCatalog ops() {
    return new OpCatalog(host.get());
  }

  /** Returns a program as far as it compiles without inputs. The caller must not edit it. */
  public Graph general(Program program) {
    Run run = start(null, null);
    return onDevice(device -> device.plans(program).general(Set.of(), run::checkCancelled));
  }

  /** Returns a training program that has no inputs, as the optimizer leaves it. */
  public Graph optimized(Program program) {
    Run run = start(null, null);
    return onDevice(
        device -> device.plans(program).trial(Map.of(), Phase.OPTIMIZER, run::checkCancelled));
  }

  /** Reports the gradients that a training program lacks, if that shows without its inputs. */
  public void requireGradients(Program program) {
    Run run = start(null, null);
    onDevice(device -> device.plans(program).differentiateOnTrial(run::checkCancelled));
  }

  /**
   * Returns a program as the last pass leaves it for these shapes. The caller may edit it.
   *
   * @param fromSource whether the observer must also see the passes that need no input shapes
   */
  public Graph compile(
      Program program, Map<String, Shape> shapes, PassObserver observer, boolean fromSource) {
    Map<String, ValueType> types = program.signature().typesOf(shapes);
    Run run = start(null, null);
    return onDevice(
        device ->
            device.plans(program).afterPasses(types, observer, fromSource, run::checkCancelled));
  }

  public Compiled compiled(Program program, Map<String, Shape> shapes) {
    Map<String, ValueType> types = program.signature().typesOf(shapes);
    Run run = new Run(this, null, null);
    return onDevice(device -> device.plans(program).planFor(types, run::checkCancelled));
  }

  /** Returns the IPU of each variable in the plan for these inputs; empty if it is not placed. */
  public Map<String, Integer> variableIpus(
      Program program, Map<String, ? extends Datum> inputs, Run run) {
    return onPlan(program, typesOf(inputs), run, Compiled::variableIpus);
  }

  public Results run(
      Program program,
      Map<String, ? extends Datum> inputs,
      @Nullable Duration deadline,
      Run.@Nullable Recorder recorder) {
    return run(program, inputs, start(deadline, recorder));
  }

  /** Starts the clock of a call that may take several runs. */
  public Run start(@Nullable Duration deadline, Run.@Nullable Recorder recorder) {
    return new Run(this, deadline, recorder);
  }

  public Results run(Program program, Map<String, ? extends Datum> inputs, Run run) {
    return onPlan(
        program,
        typesOf(inputs),
        run,
        compiled -> {
          run.begin(compiled.plan(), 0);
          return new Results(
              compiled.outputs(), compiled.plan().run(ordered(compiled, inputs), run));
        });
  }

  /**
   * Runs micro-batches, and hands on the results of each in their order. A pipeline overlaps those
   * of equal shape, and flushes where the shape changes.
   *
   * @param turnTo is told a micro-batch's number whenever the device turns to it
   */
  public void runAll(
      Program program,
      List<Map<String, ? extends Datum>> microBatches,
      Run run,
      IntConsumer turnTo,
      Consumer<Results> results) {
    for (int end = 0; end < microBatches.size(); ) {
      int start = end++;
      Map<String, ValueType> types = typesOf(microBatches.get(start));
      while (end < microBatches.size() && typesOf(microBatches.get(end)).equals(types)) {
        end++;
      }
      List<Map<String, ? extends Datum>> alike = microBatches.subList(start, end);
      onPlan(
          program,
          types,
          run,
          compiled -> {
            run.begin(compiled.plan(), alike.size());
            compiled
                .plan()
                .runAll(
                    alike.stream().map(inputs -> ordered(compiled, inputs)).toList(),
                    run.onEachTurn(number -> turnTo.accept(start + number)),
                    data -> results.accept(new Results(compiled.outputs(), data)));
            return compiled;
          });
    }
  }

  private <T> T onPlan(
      Program program, Map<String, ValueType> types, Run run, Function<Compiled, T> work) {
    return onDevice(
        device -> {
          Compiled compiled = device.plans(program).planFor(types, run::checkCancelled);
          try {
            run.checkCancelled();
            return guarded(compiled, () -> work.apply(compiled));
          } catch (InvalidModelException e) {
            throw PlanCache.blameInputs(types, e);
          } catch (RuntimeException | LinkageError e) {
            throw device.target.blameDevice(e);
          }
        });
  }

  private static Map<String, ValueType> typesOf(Map<String, ? extends Datum> inputs) {
    Map<String, ValueType> types = new LinkedHashMap<>();
    inputs.forEach(
        (name, datum) -> {
          if (datum == null) {
            throw new InvalidInputException("input '" + name + "' is null");
          }
          types.put(name, datum.type());
        });
    return types;
  }

  private static List<Datum> ordered(Compiled compiled, Map<String, ? extends Datum> inputs) {
    List<Datum> ordered = new ArrayList<>(compiled.inputs().size());
    for (String name : compiled.inputs()) {
      ordered.add(Objects.requireNonNull(inputs.get(name), name));
    }
    return ordered;
  }

  /** Runs that change the state or a remote buffer take turns, and a failed one stores nothing. */
  private <T> T guarded(Compiled compiled, Supplier<T> work) {
    if (!compiled.remoteBuffers().isEmpty()) {
      hostCopies.register(compiled.remoteBuffers());
    }
    if (!compiled.hasUpdates() && !compiled.hasStores()) {
      return work.get();
    }
    return allOrNothing(work);
  }

  /** Returns the state, up to date. The caller sees to it that no run is in flight. */
  public synchronized State readState() {
    OpenDevice device = current;
    if (device != null) {
      device.target.backend().writeBack(state);
    }
    return state;
  }

  /** Replaces tensors of the state by name. The caller sees to it that no run is in flight. */
  public synchronized void writeState(Map<String, Tensor> tensors) {
    tensors.forEach(readState()::put);
    OpenDevice device = current;
    if (device != null) {
      device.target.backend().stateChanged();
    }
  }

  /** Drops the plans of a program that will not run again. */
  public void forget(Program program) {
    OpenDevice device = current;
    if (device != null) {
      device.forget(program);
    }
  }

  /** Cancels the runs in flight. The last of them to stop closes the device. */
  public synchronized void close() {
    closed = true;
    leaveDevice();
  }

  void requireOpen() {
    if (closed) {
      throw new RunCancelledException("the session is closed");
    }
  }

  private <T> T onDevice(Function<OpenDevice, T> work) {
    OpenDevice device = current;
    if (device == null || !device.isFrom(host.get()) || !device.enter()) {
      device = enterCurrentSnapshot();
    }
    try {
      return work.apply(device);
    } catch (OutOfMemoryError e) {
      throw new RunFailedException(
          "the model ran out of memory in a heap of %d MiB; feed a smaller batch, or raise -Xmx"
              .formatted(Runtime.getRuntime().maxMemory() / MEBIBYTE),
          e);
    } finally {
      device.leave();
    }
  }

  private synchronized OpenDevice enterCurrentSnapshot() {
    requireOpen();
    Registry snapshot = host.get();
    OpenDevice device = current;
    if (device == null || !device.isFrom(snapshot)) {
      leaveDevice();
      device = new OpenDevice(Target.open(snapshot, configuration, deviceName), state);
      current = device;
    }
    device.enter(); // The session's own use keeps it open.
    return device;
  }

  private void leaveDevice() {
    OpenDevice device = current;
    current = null;
    if (device != null) {
      device.leave();
    }
  }
}
