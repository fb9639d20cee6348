package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.internal.compiler.InPlaceType;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal;
import io.benday.session.compile.LossPaths;
import io.benday.session.compile.SinglePass;
import io.benday.session.train.Division;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A graph in the compiler's hands: to look at, to edit, and to make a session from. {@link
 * Benday#prepare} gives one that has been through every pass, and {@link Benday#ir} an empty one.
 * It holds no plug-in object, needs no closing, and is for one thread.
 *
 * {@snippet :
 * Ir ir = benday.prepare(model, SessionOptions.defaults());
 * ir.schedule().forEach(node -> System.out.println(node.typeName()));
 * try (InferenceSession session = InferenceSession.fromIr(ir)) {
 *   session.run(inputs);
 * }
 * }
 */
public final class Ir {
  final Benday benday;
  final SessionOptions options;
  private final Graph graph;
  private final Optional<Training> training;

  /**
   * What an IR for training has beside its graph.
   *
   * @param update the second graph of a step with accumulation
   */
  record Training(
      Preparation.Recipe recipe, TrainingGoal goal, LossPaths paths, Optional<Ir> update) {}

  Ir(Benday benday, SessionOptions options, Graph graph, Optional<Training> training) {
    this.benday = benday;
    this.options = options;
    this.graph = graph;
    this.training = training;
  }

  /** Returns the graph itself, which may be edited. With accumulation, it is one micro-batch's. */
  public Graph graph() {
    return graph;
  }

  /** With accumulation, returns the IR that updates the weights after the last micro-batch. */
  public Optional<Ir> update() {
    return training.flatMap(Training::update);
  }

  Optional<Training> training() {
    return training;
  }

  /**
   * Adds a node that reads values by their names, and infers the types of its outputs. A type such
   * as {@code RemoteLoadInplace} gives the op with its in-place mark.
   *
   * @param inputs an empty name leaves an optional input out
   * @throws InvalidModelException if the op refuses its inputs; the graph is then as it was
   */
  public Node addNode(OpId op, List<String> inputs, List<String> outputs, Attributes attributes) {
    List<@Nullable Value> values = new ArrayList<>();
    inputs.forEach(name -> values.add(name.isEmpty() ? null : value(name)));
    OpCatalog ops = benday.ops();
    Optional<InPlaceType> inPlace = InPlaceType.of(op, OpId.DEFAULT_OPSET);
    Node node = graph.addNode(inPlace.map(InPlaceType::op).orElse(op), attributes, values, outputs);
    inPlace.ifPresent(type -> node.setSettings(node.settings().withInPlace(type.form())));
    try {
      ops.inferTypes(node);
    } catch (RuntimeException e) {
      graph.remove(node);
      throw e;
    }
    return node;
  }

  /**
   * Returns a value, or what is behind an output, by its name.
   *
   * @throws InvalidModelException if there is none; the message has the nearest names
   */
  public Value value(String name) {
    return Lookup.value(graph, name);
  }

  /**
   * Makes one node run before another.
   *
   * @throws InvalidInputException if the second must run first already
   */
  public void constrain(Node earlier, Node later) {
    requireOrderable(earlier, later);
    graph.constrain(earlier, later);
  }

  /** Constrains two nodes, and asks the scheduler to keep them as close together as it can. */
  public void tie(Node earlier, Node later) {
    requireOrderable(earlier, later);
    graph.tie(earlier, later);
  }

  private void requireOrderable(Node earlier, Node later) {
    requireOwn(earlier);
    requireOwn(later);
    if (Lookup.leadsTo(later, earlier)) {
      throw new InvalidInputException(
          "%s cannot run before %s: that would close a cycle, as data or constraints order them the other way"
              .formatted(earlier, later));
    }
  }

  /** Says whether passes may remove a node whose results nothing uses. */
  public void setPrunable(Node node, boolean prunable) {
    requireOwn(node);
    node.setSettings(node.settings().withPrunable(prunable));
  }

  /**
   * Runs one transform under this IR's options, whatever the pattern level, and verifies the
   * result. {@link PassObserver#PATTERNS} runs the patterns that the options choose.
   *
   * @throws InvalidInputException if no installed bundle has a transform of that name
   */
  public void applyTransform(String name) {
    SinglePass.apply(
        name,
        graph,
        benday.registry(),
        options.configuration(),
        training.map(Training::goal),
        Division.of(options.configuration()).depth(options.flow()));
  }

  /**
   * Returns the nodes of a {@linkplain Node#typeName type}. An in-place form counts under its own
   * name alone: a {@code ScaleInplace} is no {@code Scale}.
   */
  public List<Node> nodesOfType(String typeName) {
    return graph.nodes().stream().filter(node -> node.typeName().equals(typeName)).toList();
  }

  /** Returns the order that a session runs: stages, then priorities, ties and liveness count. */
  public List<Node> schedule() {
    return Scheduler.schedule(graph);
  }

  /** Returns an order that only obeys data edges and constraints. */
  public List<Node> quickSchedule() {
    return Scheduler.quickSchedule(graph);
  }

  /** Returns the loss's node, and those that depend by data on the loss or on its gradient. */
  public Set<Node> nodesFromLoss() {
    return training.map(each -> each.paths().in(graph)).orElse(Set.of());
  }

  /** Returns whether a node is among {@link #nodesFromLoss}. Each call walks the graph. */
  public boolean isFromLoss(Node node) {
    requireOwn(node);
    return nodesFromLoss().contains(node);
  }

  private void requireOwn(Node node) {
    if (!graph.contains(node)) {
      throw new InvalidInputException(
          node + " is not in this IR; it is another's, or a transform has replaced it");
    }
  }

  /** Returns the graph as text, without the data of large tensors. */
  @Override
  public String toString() {
    return GraphText.summarise(graph);
  }
}
