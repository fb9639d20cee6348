package io.benday.ops.quantise;

import io.benday.error.InvalidModelException;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the quantised matrix products share. They follow MatMul's rules for shapes. */
final class Products {
  private Products() {}

  /** Returns the type of the product of two of a node's inputs. */
  static TensorType type(DataType dataType, Operands operands, int left, int right) {
    return TensorType.inferring(dataType, () -> shape(operands.shape(left), operands.shape(right)));
  }

  static Shape shape(Shape left, Shape right) {
    if (left.rank() == 0
        || right.rank() == 0
        || !Shape.mayEqual(left.dimOrUnknown(-1), right.dimOrUnknown(right.rank() == 1 ? 0 : -2))) {
      throw new InvalidModelException(
          "cannot multiply %s by %s: the inner dimensions differ".formatted(left, right));
    }
    return batchOf(left)
        .broadcast(batchOf(right))
        .concat(left.rank() == 1 ? Shape.SCALAR : Shape.of(left.dimOrUnknown(-2)))
        .concat(right.rank() == 1 ? Shape.SCALAR : Shape.of(right.dimOrUnknown(-1)));
  }

  static Shape batchOf(Shape matrices) {
    return matrices.slice(0, Math.max(0, matrices.rank() - 2));
  }

  /** Shapes a scale or zero point of the left side to broadcast: a vector has one for each row. */
  static Value perRow(Emitter emitter, Value parameter) {
    Shape shape = parameter.shape();
    return shape.size() != 1 && shape.rank() == 1
        ? emitter.reshape(parameter, shape.size(), 1)
        : perColumn(emitter, parameter);
  }

  /** Shapes a scale or zero point to broadcast, without adding axes to a product of vectors. */
  static Value perColumn(Emitter emitter, Value parameter) {
    Shape shape = parameter.shape();
    return shape.size() == 1 && shape.rank() > 0 ? emitter.reshape(parameter) : parameter;
  }

  /** Returns the float32 factor by which a product's integer sums are real numbers. */
  static Value scale(Emitter emitter, Value leftScale, Value rightScale) {
    return emitter.mul(
        Steps.toFloat(emitter, perRow(emitter, leftScale)),
        Steps.toFloat(emitter, perColumn(emitter, rightScale)));
  }

  /** Multiplies floats by a quantised matrix, after quantising them too. */
  static Value dynamic(
      Emitter emitter, Value floats, Value codes, Value scale, @Nullable Value zero) {
    List<Value> left = emitter.op("DynamicQuantizeLinear", floats).outputs(3);
    Value sums = emitter.apply("MatMulInteger", left.get(0), codes, left.get(2), zero);
    return emitter.mul(Steps.toFloat(emitter, sums), scale(emitter, left.get(1), scale));
  }
}
