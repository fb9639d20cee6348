package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.NodeDraft;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Minus the logarithm of each label's probability, reduced. Classes lie along the last axis. A
 * sample whose label is {@code ignoreIndex} adds nothing, and does not count towards a mean.
 */
@Component(service = OpDefinition.class)
public final class Nll extends GraphcoreOp implements Decomposable {
  private static final int LABELS = 1;

  private static final double SMALLEST_FLOAT16 = 0x1p-14;

  public Nll() {
    super("Nll");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType probabilities = operands.floating(0);
    Shape shape = probabilities.shape();
    Shape labels = operands.integer(LABELS).shape();
    if (shape.isRanked()
        && (shape.rank() == 0 || !labels.isCompatibleWith(shape.slice(0, shape.rank() - 1)))) {
      throw operands.invalid(
          "probabilities of shape %s need a label for each row of classes, but labels have shape %s"
              .formatted(shape, labels));
    }
    return List.of(Reduction.of(operands).typeOf(probabilities.withShape(labels)));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Value rows = parts.op("Flatten", parts.input(0)).with("axis", -1).output();
    Value labels = parts.cast(parts.reshape(parts.input(LABELS), -1), DataType.INT64);
    boolean isLogarithm = parts.attributes().getFlag("inputIsLogProbability", false);
    Reduction reduction = Reduction.of(parts);
    NodeDraft draft =
        parts
            .op("NegativeLogLikelihoodLoss", isLogarithm ? rows : logarithm(parts, rows), labels)
            .with("reduction", reduction.onnxName());
    if (parts.attributes().has("ignoreIndex")) {
      draft.with("ignore_index", ignoredLabel(parts));
    }
    Value loss = draft.output();
    return List.of(
        reduction == Reduction.NONE ? parts.reshapeLike(loss, parts.input(LABELS)) : loss);
  }

  /** A probability that has underflowed to 0 would make the gradient of its whole row NaN. */
  private static Value logarithm(Expansion parts, Value probabilities) {
    double smallest =
        switch (parts.dataType(0)) {
          case FLOAT16 -> SMALLEST_FLOAT16;
          case FLOAT64 -> Double.MIN_NORMAL;
          default -> Float.MIN_NORMAL;
        };
    return parts.apply(
        "Log", parts.apply("Max", probabilities, parts.scalarLike(probabilities, smallest)));
  }

  /** Among uint32 labels, a negative index stands for the label with the same bits. */
  private static long ignoredLabel(Operands operands) {
    long index = operands.attributes().getInt("ignoreIndex");
    return operands.dataType(LABELS) == DataType.UINT32
        ? Integer.toUnsignedLong((int) index)
        : index;
  }
}
