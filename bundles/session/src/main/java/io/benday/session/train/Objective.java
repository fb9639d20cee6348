package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.NodeDraft;
import io.benday.op.OpCatalog;
import io.benday.pass.TrainingGoal;
import io.benday.session.run.Names;
import io.benday.session.run.Signature;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * A loss as plain data, and its ops.
 *
 * @param name the label's, or for {@link Kind#TENSOR} that of the loss itself
 * @param classAxis 1 or -1; absent where the model's declared shape is to decide
 */
public record Objective(Kind kind, String name, OptionalLong ignoredClass, OptionalInt classAxis) {
  /** The formula. */
  public enum Kind {
    CROSS_ENTROPY,
    MSE,
    L1,
    BCE,
    TENSOR
  }

  /** A loss, and the number of things that it is the mean of. */
  private record Mean(Value loss, Value count) {}

  public Optional<String> label() {
    return kind == Kind.TENSOR ? Optional.empty() : Optional.of(name);
  }

  /** Makes outputs of the loss and its weight, in a graph with types. Returns the loss's name. */
  String addTo(Graph graph, OpCatalog ops) {
    Emitter emitter = new Emitter(ops, graph, Settings.DEFAULT, "loss against " + name);
    Mean mean =
        kind == Kind.TENSOR ? new Mean(find(graph), rows(graph, emitter)) : emit(graph, emitter);
    String lossName = kind == Kind.TENSOR ? name : graph.freshName("loss");
    if (graph.findOutput(lossName).isEmpty()) {
      graph.addOutput(lossName, mean.loss, ValueType.unknown());
    }
    graph.addOutput(
        TrainingGoal.LOSS_WEIGHT, emitter.cast(mean.count, DataType.FLOAT64), ValueType.unknown());
    return lossName;
  }

  /** Returns whether cross-entropy takes the last axis of a typed graph's logits as the classes. */
  boolean hasClassesLast(Graph graph) {
    return kind == Kind.CROSS_ENTROPY
        && !graph.outputs().isEmpty()
        && (classAxis.isPresent()
            ? classAxis.getAsInt() < 0
            : Labels.hasClassesLast(graph.outputs().getFirst()));
  }

  private Value find(Graph graph) {
    return Names.find(graph, name)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "the model has no value named '%s' to use as the loss; its outputs are %s"
                        .formatted(
                            name, graph.outputs().stream().map(Graph.Output::name).toList())));
  }

  private static Value rows(Graph graph, Emitter emitter) {
    Value shape =
        new Signature(graph, Optional.empty())
            .batchInput()
            .map(input -> emitter.apply("Shape", graph.value(input)))
            .orElseGet(() -> emitter.longs());
    Value padded = emitter.op("Concat", shape, emitter.longs(1)).with("axis", 0).output();
    return emitter.apply("Gather", padded, integer(emitter, 0));
  }

  private Mean emit(Graph graph, Emitter emitter) {
    if (graph.outputs().isEmpty()) {
      throw new InvalidInputException("the model has no output to compute a loss on");
    }
    Graph.Output first = graph.outputs().getFirst();
    Value output = first.value();
    if (kind == Kind.CROSS_ENTROPY) {
      boolean last = hasClassesLast(graph);
      Value label = Labels.input(graph, name, Labels.classesFor(graph, first, last));
      return last
          ? crossEntropy(
              emitter,
              emitter.op("Flatten", output).with("axis", -1).output(),
              emitter.reshape(label, -1))
          : crossEntropy(emitter, output, label);
    }
    Value label = Labels.input(graph, name, Labels.like(graph, first));
    // Reshaping refuses labels of another size, which would otherwise be broadcast in silence.
    Value each = elementLosses(emitter, output, emitter.reshapeLike(label, output));
    return new Mean(
        emitter.op("ReduceMean", each).with("keepdims", false).output(),
        emitter.apply("Size", label));
  }

  private Mean crossEntropy(Emitter emitter, Value logits, Value label) {
    NodeDraft draft = emitter.op("SoftmaxCrossEntropyLoss", logits, label);
    if (ignoredClass.isEmpty()) {
      return new Mean(draft.output(), emitter.apply("Size", label));
    }
    Value mean = draft.with("ignore_index", ignoredClass.getAsLong()).output();
    Value ignored =
        emitter.apply(
            "Equal",
            emitter.cast(label, DataType.INT64),
            integer(emitter, ignoredClass.getAsLong()));
    Value counted = emitter.cast(emitter.apply("Not", ignored), DataType.INT64);
    Value count = emitter.op("ReduceSum", counted).with("keepdims", false).output();
    Value isEmpty = emitter.apply("Equal", count, integer(emitter, 0));
    return new Mean(emitter.apply("Where", isEmpty, emitter.scalarLike(mean, 0), mean), count);
  }

  private Value elementLosses(Emitter emitter, Value output, Value label) {
    if (kind == Kind.BCE) {
      return emitter.sub(emitter.apply("Softplus", output), emitter.mul(output, label));
    }
    Value error = emitter.sub(output, label);
    return kind == Kind.L1 ? emitter.apply("Abs", error) : emitter.mul(error, error);
  }

  private static Value integer(Emitter emitter, long value) {
    return emitter.constant(Tensor.of(new long[] {value}).reshape(Shape.SCALAR));
  }
}
