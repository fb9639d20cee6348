package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The mean of each channel. */
@Component(service = OpDefinition.class)
public final class GlobalAveragePool implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("GlobalAveragePool").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(Pooling.globalOutput(operands.floating(0)));
  }

  @Override
  public void evaluate(Invocation call) {
    Pooling pooling = Pooling.of(Pooling.global(call.shape(0)), call.shape(0));
    double[] x = call.input(0).toDoubleArray();
    call.output(0).setDoubles(pooling.average(x, /* countPads= */ false, call));
  }

  @Override
  public void differentiate(Backward pass) {
    Value x = pass.input(0);
    Value share = pass.mul(pass.outputGradient(0), reciprocalOfChannelSize(pass, x));
    pass.contribute(0, pass.expandLike(share, x));
  }

  /** The size itself may be too large for a 16-bit float. */
  private static Value reciprocalOfChannelSize(Emitter emitter, Value x) {
    Shape spatial = Shape.of(Images.spatial(x.shape()));
    if (spatial.isStatic()) {
      return emitter.scalarLike(x, 1.0 / spatial.size());
    }
    Value dims = emitter.op("Shape", x).with("start", Images.FIRST_SPATIAL_AXIS).output();
    Value size = emitter.cast(emitter.apply("ReduceProd", dims), DataType.FLOAT64);
    return emitter.cast(emitter.apply("Reciprocal", size), x.dataType());
  }
}
