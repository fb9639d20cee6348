package io.benday.ops.ml;

import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** 1 where an element is above the threshold, and else 0. */
@Component(service = OpDefinition.class)
public final class Binarizer extends MlOp {
  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.numeric(0));
  }

  @Override
  public void evaluate(Invocation call) {
    float threshold = call.attributes().getFloat("threshold", 0);
    call.output(0).mapFrom(call.input(0), x -> x > threshold ? 1 : 0);
  }
}
