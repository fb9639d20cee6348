package io.benday.op;

import io.benday.error.BendayException;
import io.benday.error.InvalidModelException;
import io.benday.error.RunFailedException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.plugin.Registry;
import io.benday.tensor.NotYetKnownException;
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

  /** The highest ranked come first. */
  private final Map<String, List<Candidate>> candidatesByType = new HashMap<>();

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
    return find(node.op()).filter(specialist::isWrittenFor).isPresent();
  }

  /** Returns whether a node may go: nothing uses its results, and it has no other reason to run. */
  public boolean isDead(Node node) {
    return node.outputs().stream().noneMatch(Value::isUsed)
        && node.settings().isPrunable()
        && !definition(node).hasSideEffects();
  }

  /** Sets the type of every node's outputs, starting from the types of the graph's sources. */
  public void inferTypes(Graph graph) {
    Scheduler.schedule(graph).forEach(this::inferTypes);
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
      types = consult(operands.node(), () -> definition.infer(operands));
    } catch (NotYetKnownException _) {
      return Collections.nCopies(count, ValueType.unknown());
    }
    if (types.size() < count) {
      throw new InvalidModelException(
          "%s has %d outputs, but the op gives %d".formatted(operands.node(), count, types.size()));
    }
    return types.subList(0, count);
  }

  /**
   * Calls into a node's definition. An error comes out typed and names the node, and the bundle too
   * where the fault is the definition's. {@link NotYetKnownException} passes through.
   */
  public <T> T consult(Node node, Supplier<T> call) {
    try {
      return call.get();
    } catch (NotYetKnownException e) {
      throw e;
    } catch (BendayException e) {
      throw e.at(node.toString());
    } catch (RuntimeException | LinkageError e) {
      throw new RunFailedException(
          node + ": op " + registry.describe(definition(node)) + " failed with " + e, e);
    }
  }
}
