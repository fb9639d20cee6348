package io.benday.session.train;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.session.run.Signature;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The input that a loss adds for its labels, and the fitting of fed labels to it. */
final class Labels {
  private Labels() {}

  /** Returns the type of an output, with the batch size open where the model's input has it so. */
  static TensorType like(Graph graph, Graph.Output output) {
    ValueType known = output.value().type();
    if (output.declaredType() instanceof TensorType hint
        && !(known instanceof TensorType inferred && inferred.shape().isRanked())) {
      known = hint.shape().isRanked() ? hint.withShape(Shape.ofRank(hint.shape().rank())) : hint;
    }
    if (!(known instanceof TensorType type) || !type.dataType().isFloating()) {
      throw new InvalidInputException(
          "a loss needs floats, but the model's first output, '%s', is %s"
              .formatted(output.name(), known));
    }
    Signature signature = new Signature(graph, Optional.empty());
    Shape shape = type.shape();
    boolean opens =
        shape.isRanked()
            && shape.rank() > 0
            && shape.dimOrUnknown(0) != Shape.UNKNOWN
            && signature
                .batchInput()
                .filter(x -> signature.declaredRows(x) == Shape.UNKNOWN)
                .isPresent();
    return opens ? type.withShape(shape.withDim(0, Shape.UNKNOWN)) : type;
  }

  static TensorType classesFor(Graph graph, Graph.Output logits, boolean classesLast) {
    TensorType type = like(graph, logits);
    Shape shape = type.shape();
    if (!shape.isRanked()) {
      return type.withDataType(DataType.INT64);
    }
    if (shape.rank() < 2) {
      throw new InvalidInputException(
          "cross-entropy needs logits of shape [rows, classes], but output '%s' is %s"
              .formatted(logits.name(), type));
    }
    int axis = classesLast ? shape.rank() - 1 : 1;
    return new TensorType(
        DataType.INT64, shape.slice(0, axis).concat(shape.slice(axis + 1, shape.rank())));
  }

  /** A model has a fixed number of classes, so an axis that is open cannot hold them. */
  static boolean hasClassesLast(Graph.Output logits) {
    for (ValueType each : new ValueType[] {logits.value().type(), logits.declaredType()}) {
      if (each instanceof TensorType type && type.shape().isRanked() && type.shape().rank() > 2) {
        if (type.shape().dimOrUnknown(1) != Shape.UNKNOWN) {
          return false;
        }
        if (type.shape().dimOrUnknown(type.shape().rank() - 1) != Shape.UNKNOWN) {
          return true;
        }
      }
    }
    return false;
  }

  /** An input of the model may be its label too, as an autoencoder's is. */
  static Value input(Graph graph, String name, TensorType type) {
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

  /** Converts the label's numbers, and adds or drops a last axis of size 1, as the loss needs. */
  static Map<String, ? extends Datum> fitted(
      Signature signature, Map<String, ? extends Datum> fed) {
    String name = signature.label().orElse(null);
    if (name == null
        || !(fed.get(name) instanceof Tensor given)
        || !(signature.required().get(name) instanceof TensorType wanted)
        || given.type().isCompatibleWith(wanted)) {
      return fed;
    }
    Tensor label = reshaped(converted(name, given, wanted.dataType()), wanted.shape());
    Shape shape = label.shape();
    if (wanted.dataType() == DataType.INT64
        && shape.rank() > 1
        && wanted.shape().isRanked()
        && shape.rank() == wanted.shape().rank()
        && !shape.slice(1, shape.rank()).isCompatibleWith(wanted.shape().slice(1, shape.rank()))) {
      throw new InvalidInputException(
          ("label '%s' is %s, but the logits call for %s; for classes on their last axis, as in"
                  + " [rows, tokens, classes], give the loss the class axis -1")
              .formatted(name, given.type(), wanted));
    }
    Map<String, Datum> fitted = new LinkedHashMap<>(fed);
    fitted.put(name, label);
    return fitted;
  }

  private static Tensor converted(String name, Tensor label, DataType wanted) {
    if (label.dataType() == wanted || label.dataType() == DataType.STRING) {
      return label;
    }
    if (label.dataType().isFloating() && !wanted.isFloating()) {
      for (double value : label.toDoubleArray()) {
        if (value != Math.rint(value)) {
          throw new InvalidInputException(
              "label '%s' holds %s, but classes are whole numbers".formatted(name, value));
        }
      }
    }
    return label.cast(wanted);
  }

  private static Tensor reshaped(Tensor label, Shape wanted) {
    Shape shape = label.shape();
    if (!wanted.isRanked()) {
      return label;
    }
    if (shape.rank() == wanted.rank() + 1 && shape.dim(wanted.rank()) == 1) {
      return label.reshape(shape.slice(0, wanted.rank()));
    }
    Shape longer = shape.concat(Shape.of(1));
    return longer.isCompatibleWith(wanted) ? label.reshape(longer) : label;
  }
}
