package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The mean of the inputs. */
@Component(service = OpDefinition.class)
public final class Mean implements OpDefinition, Decomposable, Elementwise {
  @Override
  public OpId id() {
    return OpId.onnx("Mean").since(6);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(0);
    return List.of(VariadicOp.commonType(operands));
  }

  @Override
  public List<Value> decompose(Expansion expansion) {
    Value sum = expansion.op(OpId.onnx("Sum"), expansion.node().inputs()).output();
    return List.of(expansion.div(sum, expansion.scalarLike(sum, expansion.inputCount())));
  }
}
