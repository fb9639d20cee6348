package io.benday.ops.ml;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.MapDatum;
import io.benday.tensor.MapType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;

/** An op of the domain {@code ai.onnx.ml}, named as its class is. */
abstract class MlOp implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return new OpId("ai.onnx.ml", getClass().getSimpleName(), 1);
  }

  /** Returns the type of a map input, whose values must be tensors. */
  static MapType mapInput(Operands operands) {
    return switch (operands.type(0)) {
      case MapType map when map.value() instanceof TensorType -> map;
      case ValueType.Unknown _ -> throw new NotYetKnownException("an input's type");
      case ValueType other -> throw operands.invalid("input 0 must be a map, but is " + other);
    };
  }

  /** Returns one of a map's values, which must be a single element. */
  static Tensor element(MapDatum map, int index) {
    if (map.values().get(index) instanceof Tensor value && value.size() == 1) {
      return value;
    }
    throw new InvalidInputException(
        "the value for key '%s' must be one element, but is %s"
            .formatted(map.keys().format(index), map.values().get(index).type()));
  }
}
