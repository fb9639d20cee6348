package io.benday.op;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.compiler.ShapeFolding;
import io.benday.internal.plugin.Blame;
import io.benday.io.Limit;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.plugin.Registry;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds each node's definition in one registry snapshot, and infers types with it. Immutable. */
public final class OpCatalog {
  private record Candidate(OpId id, int ranking, OpDefinition definition) {}

  private final Registry registry;
  private final SubgraphTypes subgraphTypes = new SubgraphTypes(this);

  /** The highest ranked come first. */
  private final Map<String, List<Candidate>> candidatesByType = new HashMap<>();

  /** Kept here, since they are plug-ins' objects and must go when the snapshot does. */
  private final PreparedForms preparedForms = new PreparedForms();

  /**
   * Indexes the snapshot's definitions. Passes and devices are handed a catalog, and need make
   * none.
   */
  public OpCatalog(Registry registry) {
    this.registry = registry;
    for (Registry.Entry entry : registry.entries()) {
      if (entry.extension() instanceof OpDefinition definition) {
        OpId id = definition.id();
        candidatesByType
            .computeIfAbsent(id.type(), _ -> new ArrayList<>())
            .add(new Candidate(id, entry.ranking(), definition));
      }
    }
  }

  PreparedForms preparedForms() {
    return preparedForms;
  }

  /** Returns the snapshot that the definitions come from, with its other extensions. */
  public Registry registry() {
    return registry;
  }

  /**
   * Of the definitions that cover the op's version, returns the highest ranked, then the latest.
   */
  public Optional<OpDefinition> find(OpId op) {
    Candidate best = null;
    for (Candidate next : candidatesByType.getOrDefault(op.type(), List.of())) {
      boolean covers = next.id.isSameOp(op) && next.id.version() <= op.version();
      if (covers
          && (best == null
              || (next.ranking == best.ranking && next.id.version() > best.id.version()))) {
        best = next;
      }
    }
    return best == null ? Optional.empty() : Optional.of(best.definition);
  }

  /**
   * Returns a node's definition.
   *
   * @throws UnsupportedModelException if no bundle provides one
   */
  public OpDefinition definition(Node node) {
    OpId op = node.op();
    return find(op)
        .orElseThrow(
            () ->
                new UnsupportedModelException(
                    "%s: no installed bundle provides op %s of domain %s at version %d"
                        .formatted(node, op.type(), op.domain(), op.version())));
  }

  /** Returns whether a node's definition is one that the specialist was written for. */
  public boolean isKnownTo(OpSpecialist specialist, Node node) {
    OpDefinition definition = find(node.op()).orElse(null);
    return definition != null
        && new Blame(registry, "extension", specialist)
            .call(node, () -> specialist.isWrittenFor(definition));
  }

  /** Returns whether a node may go: nothing uses its results, and it has no other reason to run. */
  public boolean isDead(Node node) {
    return node.outputs().stream().noneMatch(Value::isUsed)
        && node.settings().isPrunable()
        && !hasSideEffects(node);
  }

  private boolean hasSideEffects(Node node) {
    return consult(node, definition(node)::hasSideEffects)
        || node.subgraphs().values().stream()
            .flatMap(subgraph -> subgraph.nodes().stream())
            .anyMatch(this::hasSideEffects);
  }

  /** Returns whether a node's op {@linkplain OpDefinition#isPure is pure}. */
  public boolean isPure(Node node) {
    return consult(node, definition(node)::isPure);
  }

  /** Returns whether a node {@linkplain Elementwise works element by element}. */
  public boolean isElementwise(Node node) {
    return definition(node) instanceof Elementwise op
        && consult(node, () -> op.isElementwise(Operands.of(node)));
  }

  /** Sets the type of every node's outputs, starting from the types of the graph's sources. */
  public void inferTypes(Graph graph) {
    Scheduler.quickSchedule(graph).forEach(this::inferTypes);
  }

  /** Sets the types of a node's outputs from those of its inputs. */
  public void inferTypes(Node node) {
    List<ValueType> types = infer(Operands.of(node));
    for (int index = 0; index < types.size(); index++) {
      node.output(index).setType(types.get(index));
    }
  }

  /** Returns one type for each of the node's outputs, and changes nothing. */
  public List<ValueType> infer(Operands operands) {
    int count = operands.outputCount();
    OpDefinition definition = definition(operands.node());
    List<ValueType> types;
    try {
      types = consult(operands.node(), () -> firstTypes(definition.infer(operands, this), count));
    } catch (NotYetKnownException _) {
      return Collections.nCopies(count, ValueType.unknown());
    }
    return types;
  }

  /**
   * Returns what follows for a subgraph's outputs from its {@linkplain Graph#parameters
   * parameters}.
   */
  public List<Known> infer(Graph subgraph, List<Known> parameters) {
    return subgraphTypes.outputsOf(subgraph, parameters);
  }

  /** Returns a copy of a subgraph, with its shapes folded for these parameters. */
  public Graph specialised(Graph subgraph, List<Known> parameters) {
    Graph copy = subgraph.copy();
    List<Value> sources = copy.parameters();
    for (int index = 0; index < sources.size(); index++) {
      parameters.get(index).applyTo(copy, sources.get(index));
    }
    new ShapeFolding(this, copy).foldAll();
    return copy;
  }

  private static List<ValueType> firstTypes(List<ValueType> given, int count) {
    if (Blame.answer(given).size() < count) {
      throw new InvalidModelException(
          "it has %d outputs, but the op gives %d".formatted(count, given.size()));
    }
    List<ValueType> types = given.subList(0, count);
    types.forEach(Blame::answer);
    for (ValueType type : types) {
      if (type instanceof TensorType tensor && tensor.shape().isRanked()) {
        Limit.RANK.require(tensor.shape().rank(), "the rank of its result");
      }
    }
    return types;
  }

  /**
   * Calls into a node's definition. Whatever that throws comes out as a typed error that names the
   * node and the op's bundle, but {@link NotYetKnownException} passes through.
   */
  public <T> T consult(Node node, Supplier<T> call) {
    try {
      return Blame.answer(call.get());
    } catch (NotYetKnownException e) {
      throw e;
    } catch (Throwable thrown) {
      throw Blame.ofOp(this, node).errorFor(node, thrown);
    }
  }
}
