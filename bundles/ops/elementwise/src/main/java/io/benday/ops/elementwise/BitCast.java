package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Reads each element's bits as another type of the same width. */
@Component(service = OpDefinition.class)
public final class BitCast implements OpDefinition, PlainKernel, Elementwise {
  @Override
  public OpId id() {
    return OpId.onnx("BitCast").since(26);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType source = operands.dataType(0);
    DataType target = DataType.ofOnnxCode(operands.attributes().getInt("to"));
    if (source == DataType.STRING || source.bitSize() != target.bitSize()) {
      throw operands.invalid(
          "cannot read the bits of %s as %s: both must be of one fixed width"
              .formatted(source, target));
    }
    return List.of(operands.tensor(0).withDataType(target));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor y = call.output(0);
    DataType target = y.dataType();
    y.bytes().copyFrom(call.input(0).bytes());
    if (target.bitSize() < Byte.SIZE) {
      // The unused bits of each byte repeat the sign of a signed integer, and are otherwise clear.
      Tensor fields =
          target.isInteger() ? y : Tensor.wrap(y.type().withDataType(DataType.UINT4), y.bytes());
      for (long i = 0; i < fields.size(); i++) {
        fields.setLong(i, fields.getLong(i));
      }
    }
  }
}
