package io.benday.ops.text;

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

/** Joins two strings, element by element, with broadcasting. */
@Component(service = OpDefinition.class)
public final class StringConcat implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("StringConcat").since(20);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape first = operands.typed(0, DataType.STRING).shape();
    Shape second = operands.typed(1, DataType.STRING).shape();
    return List.of(TensorType.inferring(DataType.STRING, () -> first.broadcast(second)));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor joined = call.output(0);
    var first = ElementMap.broadcast(call.shape(0), joined.shape()).indices();
    var second = ElementMap.broadcast(call.shape(1), joined.shape()).indices();
    for (long at = 0; at < joined.size(); at++) {
      joined.setString(
          at,
          call.input(0).getString(first.nextLong()) + call.input(1).getString(second.nextLong()));
    }
  }
}
