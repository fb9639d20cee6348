package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Gives the angle of the point (x, y), from -pi to pi. The inputs are y and then x. */
@Component(service = OpDefinition.class)
public final class Atan2 extends GraphcoreOp implements PlainKernel, Differentiable, Elementwise {
  public Atan2() {
    super("Atan2");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(0);
    return List.of(Pairs.type(operands));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor angles = call.output(0);
    var ys = ElementMap.broadcast(call.shape(0), angles.shape()).indices();
    var xs = ElementMap.broadcast(call.shape(1), angles.shape()).indices();
    for (long index = 0; index < angles.size(); index++) {
      double y = call.input(0).getDouble(ys.nextLong());
      angles.setDouble(index, StrictMath.atan2(y, call.input(1).getDouble(xs.nextLong())));
    }
  }

  @Override
  public void differentiate(Backward pass) {
    Value y = pass.input(0);
    Value x = pass.input(1);
    Value share = pass.div(pass.outputGradient(0), pass.add(pass.mul(x, x), pass.mul(y, y)));
    pass.contribute(0, pass.mul(share, x));
    pass.contribute(1, pass.apply("Neg", pass.mul(share, y)));
  }
}
