package io.benday.ops.shape;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A tensor of the given shape, filled with {@code value}: a float32 zero, by default. */
@Component(service = OpDefinition.class)
public final class ConstantOfShape implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("ConstantOfShape").since(9);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(
        TensorType.inferring(value(operands).dataType(), () -> Arguments.shape(operands, 0)));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor y = call.output(0);
    ElementMap.broadcast(Shape.SCALAR, y.shape()).gather(value(call), y);
  }

  private static Tensor value(Operands operands) {
    Attributes attributes = operands.attributes();
    Tensor value =
        attributes.has("value")
            ? attributes.getTensor("value")
            : Tensor.scalar(DataType.FLOAT32, 0);
    if (value.size() != 1) {
      throw operands.invalid("the value must have one element, but has shape " + value.shape());
    }
    return value;
  }
}
