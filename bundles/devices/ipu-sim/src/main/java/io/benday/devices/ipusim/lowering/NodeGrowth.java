package io.benday.devices.ipusim.lowering;

import io.benday.internal.compiler.Placement;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Modifier;
import io.benday.plugin.Options;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Executable;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What a kernel sees of the node that it lowers. */
final class NodeGrowth implements Growth {
  private final Workshop workshop;
  private final Values values;
  private final Node node;
  private final int ipu;
  private final Sequence before;
  private final Sequence steps = new Sequence();
  private final Set<Aliases.Held> operands = new LinkedHashSet<>();

  /** Steps that fetch an operand go into {@code before}. */
  NodeGrowth(Workshop workshop, Values values, Node node, Sequence before) {
    this.workshop = workshop;
    this.values = values;
    this.node = node;
    this.ipu = Placement.Site.of(node).ipu();
    this.before = before;
  }

  /** Has the kernel add its steps, and binds the node's outputs. */
  void grow(TileKernel kernel) {
    List<TileTensor> results = workshop.forms().blaming(kernel, node, () -> resultsOf(kernel));
    List<Aliases.Held> related = new ArrayList<>(operands);
    for (int index = 0; index < outputCount(); index++) {
      TileTensor result = results.get(index);
      Aliases.Held held = values.bind(node.output(index), ipu, result);
      related.stream()
          .filter(other -> other.tensor().dataType() == result.dataType())
          .filter(other -> other.tensor().intersects(result))
          .forEach(other -> values.aliases().join(held, other));
      related.add(held);
    }
    before.add(values.stepsOf(node, steps));
  }

  private List<TileTensor> resultsOf(TileKernel kernel) {
    List<TileTensor> results = Blame.answer(kernel.grow(this));
    List<TensorType> given = results.stream().limit(outputCount()).map(TileTensor::type).toList();
    List<TensorType> wanted = node.outputs().stream().map(Value::tensorType).toList();
    if (!given.equals(wanted)) {
      throw new IllegalStateException("it gave " + given + " for outputs of types " + wanted);
    }
    if (!Blame.isBuiltIn(kernel)) {
      // A faulty step would otherwise show only in the whole program, with no kernel to name.
      var _ = Executable.codeBytes(workshop.graph(), steps);
    }
    return results;
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public TileGraph graph() {
    return workshop.graph().onIpu(ipu);
  }

  @Override
  public Options options() {
    return workshop.options();
  }

  @Override
  public String name() {
    return node.outputs().isEmpty() ? node.op().type() : node.output(0).name();
  }

  @Override
  public Optional<Tensor> findKnown(int input) {
    return values.findKnown(node.input(input));
  }

  @Override
  public TileTensor input(int index) {
    return held(index).tensor();
  }

  @Override
  public boolean mayOverwrite(int input) {
    boolean marked =
        node.settings()
            .inPlace()
            .filter(form -> form.overwritten().equals(OptionalInt.of(input)))
            .isPresent();
    return marked && Modifier.fits(node, input) && values.aliases().isLastRead(held(input));
  }

  @Override
  public Sequence program() {
    return steps;
  }

  private Aliases.Held held(int input) {
    Aliases.Held held = values.held(node.input(input), ipu, before);
    operands.add(held);
    return held;
  }
}
