package io.benday.session.compile;

import com.google.inject.Guice;
import io.benday.device.Plan;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Replicas;
import io.benday.internal.plugin.Log;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.remote.RemoteBuffer;
import io.benday.session.PassObserver;
import io.benday.session.compile.PassVerifier.Scrutiny;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Compiles in two steps. The first does what needs no input shapes, once. Every plan starts from a
 * copy of its result, so all of them share the same folded weights.
 */
public final class Compiler {
  private static final Log LOG = Log.of(Compiler.class);
  private static final List<Phase> ALL = List.of(Phase.values());
  private static final List<Phase> GENERAL = List.of(Phase.SPECIALISE, Phase.PATTERNS);
  private static final List<Phase> LATER = ALL.subList(GENERAL.size(), ALL.size());

  private final Target target;
  private final Optional<TrainingGoal> training;
  private final OptionalInt depth;
  private final PassObserver observer;

  public Compiler(Target target, Optional<TrainingGoal> training, OptionalInt depth) {
    this(target, training, depth, PassObserver.NONE);
  }

  private Compiler(
      Target target, Optional<TrainingGoal> training, OptionalInt depth, PassObserver observer) {
    this.depth = depth;
    this.target = target;
    this.training = training;
    this.observer = observer;
  }

  public Compiler observedBy(PassObserver newObserver) {
    return new Compiler(target, training, depth, newObserver);
  }

  /**
   * Returns the source graph as far as it compiles with its declared, open dimensions.
   *
   * @param overridden the inputs with default data that are fed; the others become constants
   */
  public Graph generalise(Graph source, Set<String> overridden, Runnable cancellationCheck) {
    Support.requireOps(source, target.ops());
    Consumer<Graph> fixDefaults =
        graph -> {
          Exclusions.resolve(graph, target.ops().registry());
          for (Value input : graph.inputs()) {
            if (!overridden.contains(input.name())) {
              input
                  .initializer()
                  .ifPresent(data -> graph.redefine(input, Value.Kind.CONSTANT, data));
            }
          }
          // What is fed tells the shapes within a sequence or an optional.
          graph.inputs().stream()
              .filter(
                  input ->
                      input.type() instanceof SequenceType || input.type() instanceof OptionalType)
              .forEach(input -> input.setType(input.type().withoutShapes()));
          target.ops().inferTypes(graph);
        };
    return transformed(source, fixDefaults, GENERAL, cancellationCheck);
  }

  /** Returns whether the fed types say more than the graph knows already. */
  public static boolean narrows(Graph general, Map<String, ValueType> fed) {
    return general.inputs().stream().anyMatch(input -> !input.type().equals(fed.get(input.name())));
  }

  /** Compiles a result of {@link #generalise}, which it leaves as it is, for the fed types. */
  public Compiled specialise(
      Graph general, Map<String, ValueType> fed, Runnable cancellationCheck) {
    long start = System.nanoTime();
    Graph graph = upTo(ALL.getLast(), general, fed, cancellationCheck);
    Compiled compiled = lower(graph);
    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
    LOG.debug(
        () ->
            "Compiled %d nodes for %s on %s in %d ms"
                .formatted(graph.nodeCount(), fed, target.deviceName(), millis));
    return compiled;
  }

  /** Takes a copy of a result of {@link #generalise} to the end of a phase, for the fed types. */
  public Graph upTo(
      Phase last, Graph general, Map<String, ValueType> fed, Runnable cancellationCheck) {
    Consumer<Graph> feedTypes =
        graph -> {
          graph
              .inputs()
              .forEach(input -> input.setType(fed.getOrDefault(input.name(), input.type())));
          target.ops().inferTypes(graph);
        };
    boolean narrowed = narrows(general, fed);
    List<Phase> phases =
        (narrowed ? ALL : LATER)
            .stream()
                .filter(phase -> phase.compareTo(last) <= 0)
                .filter(phase -> phase != Phase.DIFFERENTIATE || !isPart(TrainingGoal.Part.APPLY))
                .toList();
    return transformed(general, narrowed ? feedTypes : _ -> {}, phases, cancellationCheck);
  }

  private boolean isPart(TrainingGoal.Part part) {
    return training.isPresent() && training.get().part() == part;
  }

  /** Schedules and lowers a graph that needs no more passes. */
  public Compiled lower(Graph graph) {
    if (training.isPresent() && !learns(graph)) {
      throw new UnsupportedModelException(
          "no installed transform updates the weights; training needs the bundles that"
              + " differentiate and optimize");
    }
    training.ifPresent(goal -> requireReplicas(graph, goal));
    training.ifPresent(_ -> Draws.requireKeys(graph, target.ops()));
    Stores.requireLocations(graph, target.configuration().options());
    SortedMap<Integer, RemoteBuffer> remoteBuffers = RemoteBuffer.usedBy(graph);
    Map<String, Integer> variableIpus = Placement.variableIpus(graph);
    List<Node> schedule = Scheduler.schedule(graph);
    Plan plan =
        graph.isPipelined()
            ? target.backend().lowerPipeline(graph, schedule)
            : target.backend().lower(graph, schedule);
    return new Compiled(
        plan,
        graph.inputs().stream().map(Value::name).toList(),
        graph.outputs().stream().map(Graph.Output::name).toList(),
        !graph.updates().isEmpty(),
        !Stores.of(graph).isEmpty(),
        remoteBuffers,
        variableIpus,
        schedule.stream().filter(plan::runsOnHost).toList(),
        OpsInUse.of(schedule, target.ops(), target.backend()),
        MemoryNeed.of(graph, plan, target.configuration().options()));
  }

  /**
   * Returns whether a graph writes a weight or, for a micro-batch, a weight's gathered gradient.
   */
  private boolean learns(Graph graph) {
    Set<String> written =
        Stream.concat(
                graph.updates().stream().map(Graph.Update::target),
                Stores.targetsIn(graph).stream())
            .map(value -> Replicas.originalOf(value.name()))
            .collect(Collectors.toSet());
    boolean gathers = isPart(TrainingGoal.Part.ACCUMULATE);
    return graph.sources(Value.Kind.VARIABLE).stream()
        .map(Value::name)
        .map(name -> gathers ? TrainingGoal.accumulatorName(TrainingGoal.gradientName(name)) : name)
        .anyMatch(written::contains);
  }

  /** Without the transforms that add them, the rows of all replicas but one would be lost. */
  private void requireReplicas(Graph graph, TrainingGoal goal) {
    if (target.configuration().replicas() > 1
        && goal.replicas().stream()
            .map(replica -> Replicas.nameOn(replica, TrainingGoal.ACCUMULATED_WEIGHT))
            .anyMatch(name -> graph.findValue(name).isEmpty())) {
      throw new UnsupportedModelException(
          "replicas need the transforms Replicate and ReduceGradients, installed and switched on");
    }
  }

  /**
   * Verifies once at the end. If that fails, it starts again and looks closer, to name a culprit.
   */
  private Graph transformed(
      Graph start, Consumer<Graph> setUp, List<Phase> phases, Runnable cancellationCheck) {
    Scrutiny scrutiny =
        target.configuration().options().get(Configuration.VERIFY_PASSES)
            ? Scrutiny.EACH_PASS
            : Scrutiny.AT_THE_END;
    while (true) {
      Graph graph = start.copy();
      setUp.accept(graph);
      try {
        Guice.createInjector(new CompilationModule(target, graph, training, depth))
            .getInstance(Pipeline.class)
            .run(phases, scrutiny, observer, cancellationCheck);
        return graph;
      } catch (PassVerifier.InvalidGraph e) {
        scrutiny = scrutiny.closer().orElseThrow(() -> e.error);
      }
    }
  }
}
