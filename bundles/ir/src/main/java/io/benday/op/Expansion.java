package io.benday.op;

import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.tensor.NotYetKnownException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.osgi.annotation.versioning.ProviderType;

/** A node's operands, with an emitter for the ops that are to stand for it. */
@ProviderType
public class Expansion extends Emitter implements Operands {
  private final Node node;

  Expansion(OpCatalog ops, Graph graph, Node node, Settings settings) {
    super(ops, graph, settings, node.name());
    this.node = node;
  }

  /**
   * Replaces a node by what a rule, such as {@link Decomposable#decompose}, gives for it.
   *
   * @return the nodes added; or nothing, with the graph unchanged, if the rule gave no values or
   *     needs what is not yet known
   */
  public static Optional<List<Node>> expand(
      OpCatalog ops, Graph graph, Node node, Function<Expansion, List<Value>> rule) {
    Expansion expansion = new Expansion(ops, graph, node, node.settings());
    try {
      if (ops.consult(
          node, () -> expansion.replaceUnlessEmpty(Blame.answer(rule.apply(expansion))))) {
        return Optional.of(expansion.emitted());
      }
    } catch (NotYetKnownException _) {
      // The node stays, and is tried again when more is known.
    }
    expansion.discard();
    return Optional.empty();
  }

  private boolean replaceUnlessEmpty(List<Value> replacements) {
    if (!replacements.isEmpty()) {
      requireApartFromOutputs(replacements);
      replace(node, replacements);
    }
    return !replacements.isEmpty();
  }

  /** What reads the node's own result would read itself, once it stands in the node's place. */
  private void requireApartFromOutputs(List<Value> replacements) {
    List<Value> read = new ArrayList<>(replacements.stream().map(Blame::answer).toList());
    emitted().forEach(part -> read.addAll(part.reads()));
    if (read.stream()
        .anyMatch(value -> value.isUsed() && value.producer().filter(node::equals).isPresent())) {
      throw new IllegalStateException("it used the node's own output to replace it");
    }
  }

  @Override
  public final Node node() {
    return node;
  }

  /** Returns the value that one of the node's inputs reads. It must be {@linkplain #has given}. */
  public final Value input(int index) {
    return node.input(index);
  }

  /**
   * Emits a copy of one of the node's subgraphs that reads these inputs, and returns its outputs.
   */
  public final List<Value> inline(Graph subgraph, List<Value> inputs) {
    return Inlining.of(this, subgraph, inputs);
  }
}
