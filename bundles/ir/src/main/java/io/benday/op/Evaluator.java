package io.benday.op;

import io.benday.error.UnsupportedModelException;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.plugin.Options;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Datum;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes nodes from their definitions alone. Types are inferred afresh from the data, so a
 * dynamic node needs nothing more. A result may share memory with an input.
 */
public final class Evaluator {
  private final OpCatalog ops;
  private final Runnable cancellationCheck;
  private final Optional<RemoteMemory> remote;
  private final Options options;
  private final Optional<SubgraphCompiler> compiler;

  /** Makes an evaluator that is never cancelled, and has no remote buffers and no options. */
  public Evaluator(OpCatalog ops) {
    this(ops, () -> {});
  }

  /** Makes an evaluator that calls the check, which throws to cancel, at least once a node. */
  public Evaluator(OpCatalog ops, Runnable cancellationCheck) {
    this(ops, cancellationCheck, Optional.empty());
  }

  /** Makes the evaluator that a device needs, whose kernels reach the session's remote buffers. */
  public Evaluator(OpCatalog ops, Runnable cancellationCheck, RemoteMemory remote) {
    this(ops, cancellationCheck, Optional.of(remote));
  }

  private Evaluator(OpCatalog ops, Runnable cancellationCheck, Optional<RemoteMemory> remote) {
    this(ops, cancellationCheck, remote, Options.NONE, Optional.empty());
  }

  private Evaluator(
      OpCatalog ops,
      Runnable cancellationCheck,
      Optional<RemoteMemory> remote,
      Options options,
      Optional<SubgraphCompiler> compiler) {
    this.options = options;
    this.compiler = compiler;
    this.ops = ops;
    this.cancellationCheck = cancellationCheck;
    this.remote = remote;
  }

  /**
   * Returns an evaluator whose kernels see these options, and run subgraphs as compiled plans. The
   * session calls this: a device gets the result from {@link
   * io.benday.device.RunContext#evaluator}.
   */
  public Evaluator inSession(Options sessionOptions, SubgraphCompiler subgraphs) {
    return new Evaluator(ops, cancellationCheck, remote, sessionOptions, Optional.of(subgraphs));
  }

  /** Returns an evaluator that runs subgraphs itself, node by node. */
  public Evaluator interpreting() {
    return new Evaluator(ops, cancellationCheck, remote, options, Optional.empty());
  }

  Options options() {
    return options;
  }

  /** Binds a subgraph of a node to the data of the node's captures. */
  public Subgraph open(Node owner, Graph subgraph, List<Datum> captured) {
    if (compiler.isPresent()) {
      return compiler.get().open(owner, subgraph, captured);
    }
    List<Node> schedule = Scheduler.quickSchedule(subgraph);
    List<Value> parameters = subgraph.parameters();
    List<Value> wanted = subgraph.outputs().stream().map(Graph.Output::value).toList();
    return inputs -> {
      Map<Value, Datum> sources = new HashMap<>();
      inputs.forEach(datum -> sources.put(parameters.get(sources.size()), datum));
      captured.forEach(datum -> sources.put(parameters.get(sources.size()), datum));
      return evaluate(schedule, sources, wanted);
    };
  }

  /** Computes a node's outputs from a datum for each of its {@linkplain Node#operands operands}. */
  public List<Datum> evaluate(Node node, List<? extends @Nullable Datum> inputs) {
    cancellationCheck.run();
    OpDefinition definition = ops.definition(node);
    NodeRun run = new NodeRun(ops, node, inputs, cancellationCheck, remote, this);
    run.expect(ops.infer(run));
    if (definition instanceof PlainKernel kernel) {
      try {
        return ops.consult(
            node,
            () -> {
              kernel.evaluate(run);
              return run.results();
            });
      } catch (NotYetKnownException e) {
        throw Blame.ofOp(ops, node).fault(node, "asked in its kernel for what is never known", e);
      }
    }
    if (definition instanceof Decomposable composite) {
      return evaluateParts(node, inputs, composite);
    }
    throw new UnsupportedModelException(
        node + ": op " + ops.registry().describe(definition) + " has no kernel or decomposition");
  }

  /**
   * Computes a whole schedule, dropping each result after its last reader.
   *
   * @param sources data for the values that no node computes; others take their initializers
   * @return the data of the wanted values, in their order
   */
  public List<Datum> evaluate(
      List<Node> schedule, Map<Value, ? extends Datum> sources, List<Value> wanted) {
    Map<Value, Datum> live = new HashMap<>(sources);
    Map<Value, Integer> readsLeft = new HashMap<>();
    wanted.forEach(value -> readsLeft.merge(value, 1, Integer::sum));
    schedule.forEach(node -> node.reads().forEach(read -> readsLeft.merge(read, 1, Integer::sum)));
    for (Node node : schedule) {
      List<@Nullable Datum> inputs = new ArrayList<>();
      for (Value input : node.operands()) {
        inputs.add(input == null ? null : dataOf(input, live));
      }
      List<Datum> results = evaluate(node, inputs);
      for (int index = 0; index < results.size(); index++) {
        if (readsLeft.containsKey(node.output(index))) {
          live.put(node.output(index), results.get(index));
        }
      }
      for (Value read : node.reads()) {
        if (Objects.equals(readsLeft.merge(read, -1, Integer::sum), 0)) {
          live.remove(read);
        }
      }
    }
    return wanted.stream().map(value -> dataOf(value, live)).toList();
  }

  private static Datum dataOf(Value value, Map<Value, Datum> live) {
    Datum datum = live.get(value);
    return datum != null
        ? datum
        : value
            .initializer()
            .orElseThrow(() -> new IllegalArgumentException("no data for '" + value.name() + "'"));
  }

  /** Decomposes a twin of the node whose inputs are constants, so that all is known about them. */
  private List<Datum> evaluateParts(
      Node node, List<? extends @Nullable Datum> inputs, Decomposable composite) {
    Graph graph = new Graph();
    Map<Value, Datum> fed = new HashMap<>();
    List<@Nullable Value> operands = new ArrayList<>();
    for (Datum input : inputs) {
      String name = "input" + operands.size();
      if (input instanceof Tensor tensor) {
        operands.add(graph.addConstant(name, tensor));
      } else if (input != null) {
        Value operand = graph.addInput(name, input.type());
        fed.put(operand, input);
        operands.add(operand);
      } else {
        operands.add(null);
      }
    }
    List<String> names =
        IntStream.range(0, node.outputs().size()).mapToObj(index -> "output" + index).toList();
    Node twin =
        graph.addNode(node.op(), node.attributes(), operands.subList(0, node.inputCount()), names);
    operands.stream()
        .skip(node.inputCount())
        .map(Objects::requireNonNull)
        .forEach(twin::addCapture);
    twin.setName(node.name());
    ops.inferTypes(twin);
    twin.outputs().forEach(graph::addOutput);
    if (Expansion.expand(ops, graph, twin, composite::decompose).isEmpty()) {
      throw Blame.ofOp(ops, node).fault(node, "has no kernel, and could not be decomposed", null);
    }
    List<Value> wanted = graph.outputs().stream().map(Graph.Output::value).toList();
    return evaluate(Scheduler.quickSchedule(graph), fed, wanted);
  }
}
