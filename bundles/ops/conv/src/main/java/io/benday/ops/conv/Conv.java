package io.benday.ops.conv;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Convolution over any number of spatial axes, with groups, dilations and an optional bias. */
@Component(service = OpDefinition.class)
public final class Conv implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("Conv").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType dataType = operands.floating(0).dataType();
    operands.typed(1, dataType);
    TensorType output = TensorType.inferring(dataType, () -> convolution(operands).output());
    Images.checkBias(operands, output.shape());
    return List.of(output);
  }

  private static Convolution convolution(Operands operands) {
    return Convolution.of(operands.attributes(), operands.shape(0), operands.shape(1));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor output = call.output(0);
    double[] y = new double[Math.toIntExact(output.size())];
    if (call.has(2)) {
      double[] bias = call.input(2).toDoubleArray();
      int channelSize = (int) Shape.of(Images.spatial(output.shape())).size();
      Arrays.setAll(y, i -> bias[i / channelSize % bias.length]);
    }
    convolution(call)
        .forward(call.input(0).toDoubleArray(), call.input(1).toDoubleArray(), y, call);
    output.setDoubles(y);
  }

  @Override
  public void differentiate(Backward pass) {
    Value x = pass.input(0);
    Value w = pass.input(1);
    Value dy = pass.outputGradient(0);
    if (pass.needs(0)) {
      pass.contribute(0, ConvInputGrad.emit(pass, pass.attributes(), dy, w, pass.shapeOf(x)));
    }
    if (pass.needs(1)) {
      pass.contribute(1, ConvWeightGrad.emit(pass, pass.attributes(), dy, x, pass.shapeOf(w)));
    }
    if (pass.needs(2)) {
      long[] allButChannels =
          LongStream.range(0, w.shape().rank()).filter(axis -> axis != 1).toArray();
      pass.contribute(2, pass.reduceSum(dy, /* keepDims= */ false, allButChannels));
    }
  }
}
