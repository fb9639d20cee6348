package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.function.LongBinaryOperator;
import org.osgi.service.component.annotations.Component;

/** The bits that are set in exactly one of the two inputs. */
@Component(service = OpDefinition.class)
public final class BitwiseXor extends BitwiseOp {
  @Override
  public OpId id() {
    return OpId.onnx("BitwiseXor").since(18);
  }

  @Override
  LongBinaryOperator onBits(Operands operands) {
    return (a, b) -> a ^ b;
  }
}
