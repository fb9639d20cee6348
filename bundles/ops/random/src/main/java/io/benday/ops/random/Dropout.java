package io.benday.ops.random;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Dropout where it drops nothing: the output is the input, and the optional mask is all ones. */
@Component(service = OpDefinition.class)
public final class Dropout implements OpDefinition, PlainKernel, Foldable, Differentiable {
  private static final int RATIO = 1;
  private static final int TRAINING_MODE = 2;
  private static final float DEFAULT_RATIO = 0.5f;

  @Override
  public OpId id() {
    return OpId.onnx("Dropout").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    try {
      requireNothingDropped(operands);
    } catch (NotYetKnownException _) {
      // The mode is fed, so the kernel checks it.
    }
    return List.of(x, x.withDataType(maskType(operands)));
  }

  private static DataType maskType(Operands operands) {
    return operands.opset() < 10 ? operands.dataType(0) : DataType.BOOL;
  }

  private static void requireNothingDropped(Operands operands) {
    boolean training =
        operands.opset() < 7
            ? !operands.attributes().getFlag("is_test", false)
            : operands.has(TRAINING_MODE) && scalar(operands, TRAINING_MODE) != 0;
    if (!training) {
      return;
    }
    double ratio =
        operands.has(RATIO)
            ? scalar(operands, RATIO)
            : operands.attributes().getFloat("ratio", DEFAULT_RATIO);
    if (ratio != 0) {
      throw new UnsupportedModelException(
          "training mode with ratio %s is not supported; export the model in evaluation mode, or with ratio 0"
              .formatted((float) ratio));
    }
  }

  private static double scalar(Operands operands, int input) {
    Tensor data = operands.known(input);
    if (data.size() != 1 || data.dataType() == DataType.STRING) {
      throw operands.invalid("input " + input + " must be one number, but is " + data.type());
    }
    return data.getDouble(0);
  }

  @Override
  public void evaluate(Invocation call) {
    requireNothingDropped(call);
    Tensor x = call.input(0);
    call.output(0).copyFrom(0, x, 0, x.size());
    if (call.outputCount() > 1) {
      call.output(1).mapFrom(x, _ -> 1);
    }
  }

  @Override
  public List<Value> fold(Expansion parts) {
    requireNothingDropped(parts);
    Value x = parts.input(0);
    return parts.outputCount() == 1
        ? List.of(x)
        : List.of(x, parts.expandLike(parts.constant(Tensor.scalar(maskType(parts), 1)), x));
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.outputGradient(0));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}
