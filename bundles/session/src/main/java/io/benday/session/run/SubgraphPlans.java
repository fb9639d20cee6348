package io.benday.session.run;

import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.device.State;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.Known;
import io.benday.op.OpCatalog;
import io.benday.op.Subgraph;
import io.benday.session.compile.Compiled;
import io.benday.session.compile.Compiler;
import io.benday.session.compile.Configuration;
import io.benday.session.compile.Target;
import io.benday.tensor.Datum;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles branches and loop bodies when they first run, like models of their own. Captured
 * constants stay constants there, so weights are folded and packed once for all plans.
 */
final class SubgraphPlans {
  /**
   * With fewer captured and constant elements than this, plain kernels finish a trip sooner than
   * the compiler, which takes a few milliseconds.
   */
  private static final long ELEMENTS_WORTH_COMPILING = 1 << 16;

  /** A subgraph as far as it compiles with its weights alone, and its plans by what is fed. */
  private record General(Graph graph, OnceCache<List<Known>, Compiled> plans) {}

  /** A plan within a plan is timed as part of its node, and takes no turns of its own. */
  private record Nested(SubgraphPlans plans, RunContext outer) implements RunContext {
    @Override
    public State state() {
      return outer.state();
    }

    @Override
    public void checkCancelled() {
      outer.checkCancelled();
    }

    @Override
    public Evaluator evaluator(OpCatalog ops) {
      return plans.evaluator(outer);
    }

    @Override
    public Datum handOut(Datum output) {
      return output instanceof SequenceDatum ? output : output.copy();
    }
  }

  private final OpenDevice device;
  private final Target target;
  private final Compiler compiler;
  private final long capacity;

  /** By subgraph, then by the weight behind each capture. An entry goes when its subgraph does. */
  private final Map<Graph, OnceCache<List<Optional<Tensor>>, General>> generals =
      Collections.synchronizedMap(new WeakHashMap<>());

  SubgraphPlans(OpenDevice device, Target target) {
    this.device = device;
    this.target = target;
    this.compiler = new Compiler(target.forSubgraphs(), Optional.empty(), OptionalInt.empty());
    this.capacity = target.configuration().options().get(Configuration.PLAN_CACHE_SIZE);
  }

  Evaluator evaluator(RunContext run) {
    return new Evaluator(target.ops(), run::checkCancelled, run.state().remote())
        .inSession(
            target.configuration().options(),
            (owner, subgraph, captured) -> new Bound(owner, subgraph, captured, run));
  }

  /** Returns a copy whose parameters are all inputs, in order, and whose weights are constants. */
  private static Graph closed(Graph subgraph, List<Optional<Tensor>> weights) {
    Graph graph = subgraph.copy();
    graph.inputs().forEach(input -> input.setType(ValueType.unknown()));
    List<Value> captures = graph.captures();
    for (int index = 0; index < captures.size(); index++) {
      Value capture = captures.get(index);
      String name = graph.freshName(capture.name());
      Value input = graph.addInput(name, ValueType.unknown());
      graph.replaceUses(capture, input);
      graph.remove(capture);
      weights
          .get(index)
          .ifPresent(data -> graph.replaceUses(input, graph.addConstant(capture.name(), data)));
    }
    return graph;
  }

  private <T> T compiling(Supplier<T> work) {
    device.beginCompiling();
    try {
      return work.get();
    } finally {
      device.endCompiling();
    }
  }

  /** One run of one node. A trip that is fed the types of the one before finds its plan at once. */
  private final class Bound implements Subgraph {
    private final Node owner;
    private final Graph subgraph;
    private final List<Datum> captured;
    private final List<Known> capturedFacts = new ArrayList<>();
    private final RunContext context;
    private final General general;
    private List<ValueType> lastTypes = List.of();
    private @Nullable Plan lastPlan;
    private boolean hasRun;

    Bound(Node owner, Graph subgraph, List<Datum> captured, RunContext run) {
      this.owner = owner;
      this.subgraph = subgraph;
      this.captured = captured;
      this.context = new Nested(SubgraphPlans.this, run);
      List<Optional<Tensor>> weights = new ArrayList<>();
      for (Value capture : owner.captures()) {
        Optional<Tensor> small = Known.of(capture).data();
        capturedFacts.add(new Known(captured.get(weights.size()).type(), small));
        weights.add(capture.constant().filter(_ -> small.isEmpty()));
      }
      this.general =
          generals
              .computeIfAbsent(subgraph, _ -> new OnceCache<>(capacity))
              .get(weights, () -> compiling(() -> generalise(weights)), run::checkCancelled);
    }

    private General generalise(List<Optional<Tensor>> weights) {
      Graph graph =
          compiler.generalise(closed(subgraph, weights), Set.of(), context::checkCancelled);
      return new General(graph, new OnceCache<>(capacity));
    }

    @Override
    public List<Datum> run(List<Datum> inputs) {
      List<ValueType> types = inputs.stream().map(Datum::type).toList();
      if (hasRun && !types.equals(lastTypes) && !isWorthCompiling()) {
        // Shapes that change at every trip, as under a growing Concat, would each need a plan.
        lastTypes = types;
        lastPlan = null;
        return evaluator(context).interpreting().open(owner, subgraph, captured).run(inputs);
      }
      if (lastPlan == null || !types.equals(lastTypes)) {
        lastPlan = planFor(types);
        lastTypes = types;
        hasRun = true;
      }
      List<Datum> fed = new ArrayList<>(inputs);
      fed.addAll(captured);
      return lastPlan.run(fed, context);
    }

    private boolean isWorthCompiling() {
      Stream<Datum> own =
          subgraph.sources().stream().flatMap(source -> source.initializer().stream());
      return Stream.concat(captured.stream(), own)
              .mapToLong(datum -> datum instanceof Tensor tensor ? tensor.size() : 0)
              .sum()
          >= ELEMENTS_WORTH_COMPILING;
    }

    private Plan planFor(List<ValueType> types) {
      List<Known> facts =
          Stream.concat(types.stream().map(Known::of), capturedFacts.stream()).toList();
      return general
          .plans()
          .get(facts, () -> compiling(() -> specialise(facts)), context::checkCancelled)
          .plan();
    }

    private Compiled specialise(List<Known> facts) {
      Graph graph = general.graph().copy();
      List<Value> inputs = graph.inputs();
      Map<String, ValueType> fed = new HashMap<>();
      for (int index = 0; index < inputs.size(); index++) {
        Value input = inputs.get(index);
        facts.get(index).applyTo(graph, input);
        fed.put(input.name(), input.type());
        input.setType(ValueType.unknown());
      }
      return compiler.specialise(graph, fed, context::checkCancelled);
    }
  }
}
