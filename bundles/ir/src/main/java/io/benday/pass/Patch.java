package io.benday.pass;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import java.util.ArrayList;
import java.util.List;

/**
 * Emits what is to take a matched root's place. New nodes get the root's settings and name.
 *
 * <p>A pattern returns what {@link #replace(Value, Value)} or {@link #replaceAll} gives. It must
 * not call the inherited {@link #replace(Node, List)}, which edits the graph at once.
 */
public final class Patch extends Emitter {
  private final Node root;

  Patch(Compilation compilation, Node root) {
    super(compilation.ops(), compilation.graph(), root.settings(), root.name());
    this.root = root;
  }

  /** Proposes a value in place of one of the root's outputs. It declines if another is in use. */
  public Outcome replace(Value output, Value replacement) {
    int index = root.outputs().indexOf(output);
    if (index < 0) {
      throw new IllegalArgumentException("'" + output.name() + "' is no output of the root");
    }
    if (root.outputs().stream().anyMatch(other -> !other.equals(output) && other.isUsed())) {
      return Outcome.declined("another of the node's outputs is in use");
    }
    List<Value> replacements = new ArrayList<>(root.outputs());
    replacements.set(index, replacement);
    return Outcome.replacedBy(replacements);
  }

  /** Proposes a value in place of each of the root's outputs. */
  public Outcome replaceAll(List<Value> replacements) {
    return Outcome.replacedBy(replacements);
  }
}
