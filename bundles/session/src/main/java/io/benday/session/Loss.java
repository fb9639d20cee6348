package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.NodeDraft;
import io.benday.op.OpCatalog;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What training minimises. Immutable.
 *
 * <p>All but {@link #tensor} are means over the model's first output, against a label that is fed
 * beside the model's inputs. They have PyTorch's meanings.
 */
public final class Loss {
  private enum Kind {
    CROSS_ENTROPY,
    MSE,
    L1,
    BCE,
    TENSOR
  }

  private final Kind kind;
  private final String name;
  private final OptionalLong ignoredClass;

  private Loss(Kind kind, String name, OptionalLong ignoredClass) {
    this.kind = kind;
    this.name = name;
    this.ignoredClass = ignoredClass;
  }

  /** Cross-entropy of logits {@code [N, C, ...]} against int64 classes {@code [N, ...]}. */
  public static Loss crossEntropy(String label) {
    return new Loss(Kind.CROSS_ENTROPY, label, OptionalLong.empty());
  }

  /** Cross-entropy in which labels of one class, such as padding, do not count. */
  public static Loss crossEntropy(String label, long ignoredClass) {
    return new Loss(Kind.CROSS_ENTROPY, label, OptionalLong.of(ignoredClass));
  }

  /** Squared error against a label of the output's type and shape. */
  public static Loss mse(String label) {
    return new Loss(Kind.MSE, label, OptionalLong.empty());
  }

  /** Absolute error against a label of the output's type and shape. */
  public static Loss l1(String label) {
    return new Loss(Kind.L1, label, OptionalLong.empty());
  }

  /** Binary cross-entropy of logits against probabilities of the same type and shape. */
  public static Loss bce(String label) {
    return new Loss(Kind.BCE, label, OptionalLong.empty());
  }

  /** A value of one element that the model computes itself. It need not be an output. */
  public static Loss tensor(String name) {
    return new Loss(Kind.TENSOR, name, OptionalLong.empty());
  }

  /** Returns the name under which labels are fed, unless the model computes its own loss. */
  public Optional<String> label() {
    return kind == Kind.TENSOR ? Optional.empty() : Optional.of(name);
  }

  /** Makes the loss an output of a graph whose types are inferred, and returns that output. */
  Graph.Output addTo(Graph graph, OpCatalog ops) {
    Value loss = kind == Kind.TENSOR ? find(graph) : emit(graph, ops);
    String lossName = kind == Kind.TENSOR ? name : graph.freshName("loss");
    if (graph.findOutput(lossName).isEmpty()) {
      graph.addOutput(lossName, loss, ValueType.unknown());
    }
    return graph.findOutput(lossName).orElseThrow();
  }

  private Value find(Graph graph) {
    return graph
        .findOutput(name)
        .map(Graph.Output::value)
        .or(() -> graph.findValue(name))
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "the model has no value named '%s' to use as the loss; its outputs are %s"
                        .formatted(
                            name, graph.outputs().stream().map(Graph.Output::name).toList())));
  }

  private Value emit(Graph graph, OpCatalog ops) {
    if (graph.outputs().isEmpty()) {
      throw new InvalidInputException("the model has no output to compute a loss on");
    }
    Graph.Output first = graph.outputs().getFirst();
    Value output = first.value();
    Value label = labelInput(graph, labelType(first));
    Emitter emitter = new Emitter(ops, graph, Settings.DEFAULT, "loss against " + name);
    if (kind == Kind.CROSS_ENTROPY) {
      NodeDraft loss = emitter.op("SoftmaxCrossEntropyLoss", output, label);
      ignoredClass.ifPresent(ignored -> loss.with("ignore_index", ignored));
      return loss.output();
    }
    // Reshaping refuses labels of another size, which would otherwise be broadcast in silence.
    Value each = elementLosses(emitter, output, emitter.reshapeLike(label, output));
    return emitter.op("ReduceMean", each).with("keepdims", false).output();
  }

  private Value elementLosses(Emitter emitter, Value output, Value label) {
    if (kind == Kind.BCE) {
      return emitter.sub(emitter.apply("Softplus", output), emitter.mul(output, label));
    }
    Value error = emitter.sub(output, label);
    return kind == Kind.L1 ? emitter.apply("Abs", error) : emitter.mul(error, error);
  }

  private TensorType labelType(Graph.Output output) {
    ValueType hint =
        output.declaredType() instanceof TensorType declared && declared.shape().isRanked()
            ? declared.withShape(Shape.ofRank(declared.shape().rank()))
            : output.declaredType();
    ValueType known = Types.orElse(output.value().type(), hint);
    if (!(known instanceof TensorType type) || !type.dataType().isFloating()) {
      throw new InvalidInputException(
          "a loss needs floats, but the model's first output, '%s', is %s"
              .formatted(output.name(), known));
    }
    Shape shape = type.shape();
    if (kind != Kind.CROSS_ENTROPY) {
      return type;
    }
    if (!shape.isRanked()) {
      return type.withDataType(DataType.INT64);
    }
    if (shape.rank() < 2) {
      throw new InvalidInputException(
          "cross-entropy needs logits of shape [rows, classes], but output '%s' is %s"
              .formatted(output.name(), type));
    }
    return new TensorType(DataType.INT64, shape.slice(0, 1).concat(shape.slice(2, shape.rank())));
  }

  /** An input of the model may be its label too, as an autoencoder's is. */
  private Value labelInput(Graph graph, TensorType type) {
    Value namesake = graph.findValue(name).orElse(null);
    if (namesake != null && namesake.initializer().isPresent()) {
      throw new InvalidInputException(
          "the label cannot be named '" + name + "', as one of the model's initializers is");
    }
    if (namesake != null && namesake.kind() == Value.Kind.INPUT) {
      return namesake;
    }
    if (namesake != null) {
      graph.rename(namesake, graph.freshName(name));
    }
    return graph.addInput(name, type);
  }
}
