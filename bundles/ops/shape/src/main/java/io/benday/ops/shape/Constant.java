package io.benday.ops.shape;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The tensor that its one attribute holds: a tensor, or a number, a string or a list of them. */
@Component(service = OpDefinition.class)
public final class Constant implements OpDefinition, PlainKernel, Foldable {
  @Override
  public OpId id() {
    return OpId.onnx("Constant").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(value(operands).type());
  }

  @Override
  public void evaluate(Invocation call) {
    call.setOutput(0, value(call).copy());
  }

  @Override
  public List<Value> fold(Expansion expansion) {
    return List.of(expansion.constant(value(expansion)));
  }

  private static Tensor value(Operands operands) {
    Attributes attributes = operands.attributes().withoutHints();
    if (attributes.asMap().size() != 1) {
      throw operands.invalid(
          "it needs exactly one value attribute, but has " + attributes.asMap().keySet());
    }
    String name = attributes.asMap().firstKey();
    return switch (name) {
      case "value", "sparse_value" -> attributes.getTensor(name);
      case "value_float" -> Tensor.scalar(DataType.FLOAT32, attributes.getFloat(name));
      case "value_floats" ->
          Tensor.of(attributes.getFloats(name).stream().mapToDouble(Float::doubleValue).toArray())
              .cast(DataType.FLOAT32);
      case "value_int" -> Tensor.of(new long[] {attributes.getInt(name)}).reshape(Shape.SCALAR);
      case "value_ints" -> Tensor.of(attributes.getInts(name));
      case "value_string" ->
          Tensor.of(new String[] {attributes.getString(name)}).reshape(Shape.SCALAR);
      case "value_strings" -> Tensor.of(attributes.getStrings(name).toArray(String[]::new));
      default -> throw operands.invalid("attribute '" + name + "' is not a form of value");
    };
  }
}
