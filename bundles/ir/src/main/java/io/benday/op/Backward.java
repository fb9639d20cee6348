package io.benday.op;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Value;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One forward node, as its gradient rule sees it. Whatever forward values the rule reads must stay
 * alive until the backward pass, so it reads as few as it can.
 */
@ProviderType
public abstract class Backward extends Expansion {
  /**
   * For an engine of differentiation. New nodes get the forward node's IPU and stage, and the
   * backward role.
   */
  protected Backward(OpCatalog ops, Graph graph, Node forward) {
    super(ops, graph, forward, forward.settings().placeFor(Role.BACKWARD));
  }

  /** Returns one of the forward node's outputs. */
  public final Value output(int index) {
    return node().output(index);
  }

  /** Returns whether the loss depends on an output. At least one of the node's does. */
  public abstract boolean hasOutputGradient(int output);

  /** Returns the loss's gradient with respect to an output: zeros, if it has none. */
  public abstract Value outputGradient(int output);

  /**
   * Returns whether an input is given, and its gradient is wanted. Here and in {@link #contribute},
   * captures are numbered on after the inputs.
   */
  public abstract boolean needs(int input);

  /**
   * Adds to an input's gradient. The value may have any shape that the input broadcasts to: the
   * engine undoes the broadcasting, and sums what the input's readers contribute. What is given for
   * an input that is not needed is pruned away.
   */
  public abstract void contribute(int input, Value gradient);

  /**
   * Adds a backward pass to another graph, such as a copy of one of the node's subgraphs.
   *
   * @param outputGradients values of that graph: the gradients of its outputs, by output name
   * @return the gradient of each wanted source of that graph; zeros, where none reaches it
   */
  public List<Value> differentiate(
      Graph subgraph, Map<String, Value> outputGradients, List<Value> wanted) {
    throw new UnsupportedModelException("only the transform Autodiff differentiates subgraphs");
  }
}
