package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Elementwise;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Multiplies by the attribute {@code scale}. */
@Component(service = OpDefinition.class)
public final class Scale extends GraphcoreOp
    implements PlainKernel, Decomposable, Differentiable, Elementwise, Modifier {
  public Scale() {
    super("Scale");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.scale(parts.input(0), factor(parts)));
  }

  @Override
  public void evaluate(Invocation call) {
    double factor = factor(call);
    call.output(0).mapFrom(call.input(0), x -> x * factor);
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.scale(pass.outputGradient(0), factor(pass)));
  }

  private static float factor(Operands operands) {
    return operands.attributes().getFloat("scale", 1);
  }
}
