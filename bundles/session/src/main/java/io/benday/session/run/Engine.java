package io.benday.session.run;

import io.benday.device.State;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Graph;
import io.benday.op.OpCatalog;
import io.benday.pass.Phase;
import io.benday.plugin.Registry;
import io.benday.remote.RemoteBuffer;
import io.benday.session.PassObserver;
import io.benday.session.compile.Compiled;
import io.benday.session.compile.Configuration;
import io.benday.session.compile.MemoryNeed;
import io.benday.session.host.Host;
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
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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

  private final State state;
  private final HostCopies hostCopies;
  private final Host host;
  private final Targets targets;
  private final DeviceKeeper keeper;

  /**
   * Opens nothing yet.
   *
   * @param additions adds the application's own extensions to each of the host's snapshots
   */
  public Engine(Host host, UnaryOperator<Registry> additions, Configuration configuration) {
    this.host = host;
    this.targets = new Targets(configuration, additions);
    this.state = new State(configuration.options());
    this.keeper = new DeviceKeeper(host, targets, state, configuration.deviceName(registry()));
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
    return keeper.deviceName();
  }

  /** Changes device, if the program compiles for the new one. */
  public void moveTo(String device, Program program) {
    Limits limits = new Limits(keeper, null);
    keeper.moveTo(device, limits, next -> next.plans(program).warmUp(limits));
  }

  /**
   * Does one call of the API, which may take several runs, wholly on one device and one snapshot.
   * If it needs a new plan while the snapshot changes, it starts again, so work that fails must
   * have changed nothing.
   */
  public <T> T call(@Nullable Duration deadline, Function<Run, T> work) {
    Limits limits = new Limits(keeper, deadline);
    while (true) {
      OpenDevice device = keeper.enter(limits);
      try {
        return work.apply(new Run(device, state, limits));
      } catch (Superseded _) {
        limits.run();
      } catch (OutOfMemoryError e) {
        throw MemoryNeed.unknown(e);
      } finally {
        keeper.leave(device);
      }
      host.settled(limits);
    }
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
    return new OpCatalog(registry());
  }

  private Registry registry() {
    return targets.extended(host.get());
  }

  /** Returns a program as far as it compiles without inputs. The caller must not edit it. */
  public Graph general(Program program) {
    return compiling(program, (plans, check) -> plans.general(Set.of(), check));
  }

  /** Returns a training program that has no inputs, as the optimizer leaves it. */
  public Graph optimized(Program program) {
    return compiling(program, (plans, check) -> plans.trial(Map.of(), Phase.OPTIMIZER, check));
  }

  /** Reports the gradients that a training program lacks, if that shows without its inputs. */
  public void requireGradients(Program program) {
    compiling(program, PlanCache::differentiateOnTrial);
  }

  /**
   * Returns a program as the last pass leaves it for these shapes. The caller may edit it.
   *
   * @param fromSource whether the observer must also see the passes that need no input shapes
   */
  public Graph compile(
      Program program, Map<String, Shape> shapes, PassObserver observer, boolean fromSource) {
    Map<String, ValueType> types = program.signature().typesOf(shapes);
    return compiling(
        program, (plans, check) -> plans.afterPasses(types, observer, fromSource, check));
  }

  public Compiled compiled(Program program, Map<String, Shape> shapes) {
    Map<String, ValueType> types = program.signature().typesOf(shapes);
    return call(null, run -> planFor(program, types, run));
  }

  private <T> T compiling(Program program, BiFunction<PlanCache, Runnable, T> work) {
    return call(null, run -> compiling(program, run, work));
  }

  private <T> T compiling(Program program, Run run, BiFunction<PlanCache, Runnable, T> work) {
    return keeper.compile(
        run.device, device -> work.apply(device.plans(program), run::checkCancelled));
  }

  private Compiled planFor(Program program, Map<String, ValueType> types, Run run) {
    Compiled known = run.device.plans(program).find(types);
    return known != null
        ? known
        : compiling(program, run, (plans, check) -> plans.planFor(types, check));
  }

  /** Returns the IPU of each variable in the plan for these inputs; empty if it is not placed. */
  public Map<String, Integer> variableIpus(
      Program program, Map<String, ? extends Datum> inputs, Run run) {
    return onPlan(
        program, typesOf(program.signature().narrowed(inputs)), run, Compiled::variableIpus);
  }

  public Results run(Program program, Map<String, ? extends Datum> fed, Run run) {
    Map<String, ? extends Datum> inputs =
        program.signature().withOptionals(program.signature().narrowed(fed));
    return onPlan(
        program,
        typesOf(inputs),
        run,
        compiled -> {
          run.begin(compiled.plan(), 0);
          return new Results(
              compiled.outputs(),
              compiled.plan().run(Lanes.ordered(compiled.inputs(), inputs), run));
        });
  }

  /**
   * Runs micro-batches, and hands on the results of each in their order. A pipeline overlaps those
   * of equal shape, and flushes where the shape changes. A program of several replicas takes one
   * for each at a time, and those must be of equal shape.
   *
   * @param turnTo is told a micro-batch's number whenever the device turns to it
   */
  public void runAll(
      Program program,
      List<Map<String, ? extends Datum>> fed,
      Run run,
      IntConsumer turnTo,
      Consumer<Results> results) {
    List<Map<String, ? extends Datum>> microBatches = new ArrayList<>(fed);
    microBatches.replaceAll(program.signature()::narrowed);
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
            Lanes lanes = new Lanes(compiled, program.width());
            List<List<Datum>> runs = lanes.inputsOf(alike);
            run.begin(compiled.plan(), runs.size());
            compiled
                .plan()
                .runAll(
                    runs,
                    run.onEachTurn(number -> turnTo.accept(start + number)),
                    data -> lanes.resultsOf(data).forEach(results));
            return compiled;
          });
    }
  }

  private <T> T onPlan(
      Program program, Map<String, ValueType> types, Run run, Function<Compiled, T> work) {
    Compiled compiled = planFor(program, types, run);
    try {
      run.checkCancelled();
      return guarded(compiled, () -> work.apply(compiled));
    } catch (InvalidModelException e) {
      throw PlanCache.blameInputs(types, e);
    } catch (OutOfMemoryError e) {
      throw compiled.memoryNeed().shortage(e);
    } catch (RuntimeException | LinkageError e) {
      throw run.device.target.blameDevice(e);
    }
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

  /** Runs that change the state or a remote buffer take turns, and a failed one stores nothing. */
  private <T> T guarded(Compiled compiled, Supplier<T> work) {
    if (!compiled.remoteBuffers().isEmpty()) {
      hostCopies.register(compiled.remoteBuffers());
    }
    if (!compiled.hasUpdates() && !compiled.hasStores()) {
      return work.get();
    }
    return allOrNothing(
        () -> {
          keeper.shareState();
          return work.get();
        });
  }

  /** Returns the state, up to date. The caller sees to it that no run is in flight. */
  public State readState() {
    keeper.writeBack();
    return state;
  }

  /** Replaces tensors of the state by name. The caller sees to it that no run is in flight. */
  public void writeState(Map<String, Tensor> tensors) {
    keeper.editState(() -> tensors.forEach(state::put));
  }

  /** Drops the plans of a program that will not run again. */
  public void forget(Program program) {
    keeper.forget(program);
  }

  /** Cancels the runs in flight. The last of them to stop closes the device. */
  public void close() {
    keeper.close();
  }
}
