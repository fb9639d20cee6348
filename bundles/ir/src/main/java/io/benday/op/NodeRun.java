package io.benday.op;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.plugin.Options;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The data of one node's run. Outputs are allocated when the kernel first asks for them. */
final class NodeRun implements Invocation {
  private final OpCatalog ops;
  private final Node node;
  private final List<? extends @Nullable Datum> inputs;
  private final Runnable cancellationCheck;
  private final Optional<RemoteMemory> remote;
  private final Evaluator evaluator;
  private final @Nullable Datum[] outputs;
  private List<ValueType> outputTypes = List.of();

  NodeRun(
      OpCatalog ops,
      Node node,
      List<? extends @Nullable Datum> inputs,
      Runnable cancellationCheck,
      Optional<RemoteMemory> remote,
      Evaluator evaluator) {
    this.evaluator = evaluator;
    this.ops = ops;
    this.node = node;
    this.inputs = inputs;
    this.cancellationCheck = cancellationCheck;
    this.remote = remote;
    this.outputs = new Datum[node.outputs().size()];
  }

  void expect(List<ValueType> types) {
    outputTypes = types;
  }

  List<Datum> results() {
    List<Datum> results = new ArrayList<>(outputs.length);
    for (int index = 0; index < outputs.length; index++) {
      Datum made = outputs[index];
      results.add(made == null ? output(index) : made);
    }
    return results;
  }

  @Override
  public <T> T prepared(Class<T> kind, Function<Attributes, T> prepare) {
    return ops.preparedForms().get(node.op(), node.attributes(), kind, prepare);
  }

  @Override
  public OpCatalog ops() {
    return ops;
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public ValueType type(int input) {
    return datum(input).type();
  }

  @Override
  public Optional<Tensor> findKnown(int input) {
    return datum(input) instanceof Tensor tensor ? Optional.of(tensor) : Optional.empty();
  }

  @Override
  public Datum datum(int index) {
    Datum datum = has(index) ? inputs.get(index) : null;
    if (datum == null) {
      throw new InvalidModelException("input " + index + " is missing");
    }
    return datum;
  }

  @Override
  public Tensor input(int index) {
    return findKnown(index)
        .orElseThrow(() -> invalid("input " + index + " is no tensor, but " + type(index)));
  }

  @Override
  public Tensor output(int index) {
    if (outputs[index] instanceof Tensor made) {
      return made;
    }
    if (!(outputTypes.get(index) instanceof TensorType type && type.isStatic())) {
      throw new IllegalStateException(
          "output " + index + " is of type " + outputTypes.get(index) + ", so it needs setOutput");
    }
    Tensor tensor = Tensor.zeros(type);
    outputs[index] = tensor;
    return tensor;
  }

  @Override
  public void setOutput(int index, Datum datum) {
    if (!datum.type().isCompatibleWith(outputTypes.get(index))) {
      throw new IllegalStateException(
          "output %d is %s, but %s was inferred"
              .formatted(index, datum.type(), outputTypes.get(index)));
    }
    outputs[index] = datum;
  }

  @Override
  public RemoteMemory remote() {
    return remote.orElseThrow(
        () -> new UnsupportedModelException("it needs remote buffers, and this device has none"));
  }

  @Override
  public void checkCancelled() {
    cancellationCheck.run();
  }

  @Override
  public Subgraph subgraph(String attribute) {
    return evaluator.open(node, attributes().getGraph(attribute), captured());
  }

  @Override
  public List<Datum> captured() {
    if (inputs.size() < node.operands().size()) {
      throw new UnsupportedModelException("this device does not pass captured values to subgraphs");
    }
    return inputs.subList(node.inputCount(), inputs.size()).stream()
        .<Datum>map(Objects::requireNonNull)
        .toList();
  }

  @Override
  public Options options() {
    return evaluator.options();
  }
}
