package io.benday.ops.ml;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The distance from each row of one matrix to each of another, as nearest neighbours need it. */
@Component(service = OpDefinition.class)
public final class CDist implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return new OpId("com.microsoft", "CDist", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.floating(0).dataType();
    operands.typed(1, type);
    isSquared(operands);
    return List.of(TensorType.inferring(type, () -> shape(operands)));
  }

  private static Shape shape(Operands operands) {
    Shape a = operands.shape(0);
    Shape b = operands.shape(1);
    if (a.rank() != 2 || b.rank() != 2 || !Shape.mayEqual(a.dimOrUnknown(1), b.dimOrUnknown(1))) {
      throw operands.invalid(
          "the inputs must be matrices of equal width, but are %s and %s".formatted(a, b));
    }
    return a.withDim(1, b.dimOrUnknown(0));
  }

  @Override
  public void evaluate(Invocation call) {
    boolean squared = isSquared(call);
    Matrix others = new Matrix(call.input(1).toDoubleArray(), (int) call.shape(1).dim(0));
    double[] distances = new double[others.rows()];
    Rows.of(call.input(0))
        .forEach(
            call,
            (row, x) -> {
              for (int other = 0; other < distances.length; other++) {
                double square = others.squaredDistance(other, x);
                distances[other] = squared ? square : Math.sqrt(square);
              }
              Rows.store(call.output(0), row, distances);
            });
  }

  private static boolean isSquared(Operands operands) {
    String metric = operands.attributes().getString("metric", "sqeuclidean");
    return switch (metric) {
      case "sqeuclidean" -> true;
      case "euclidean" -> false;
      default ->
          throw new UnsupportedModelException(
              "metric '" + metric + "' is not supported; use euclidean or sqeuclidean");
    };
  }
}
