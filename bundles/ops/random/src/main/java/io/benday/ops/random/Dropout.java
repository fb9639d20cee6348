package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.NodeDraft;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.TrainingAware;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;

/**
 * Zeroes each element with the probability {@code ratio}, and scales the others up so that the mean
 * stays. The optional mask tells which were kept. From opset 12 on, it drops only where its input
 * {@code training_mode} is true; before, in every training step unless {@code is_test} is set.
 */
@Component(service = OpDefinition.class)
public final class Dropout extends RandomOp implements TrainingAware {
  private static final int RATIO = 1;
  private static final int TRAINING_MODE = 2;
  private static final int INPUTS_SINCE = 12;
  private static final float DEFAULT_RATIO = 0.5f;

  @Override
  public OpId id() {
    return OpId.onnx("Dropout").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    for (int input = RATIO; input <= TRAINING_MODE; input++) {
      if (operands.has(input)
          && operands.type(input) instanceof TensorType type
          && (type.dataType() == DataType.STRING
              || (type.isStatic() && type.shape().size() != 1))) {
        throw operands.invalid("input " + input + " must be one number, but is " + type);
      }
    }
    return List.of(x, x.withDataType(maskType(operands)));
  }

  private static DataType maskType(Operands operands) {
    return operands.opset() < 10 ? operands.dataType(0) : DataType.BOOL;
  }

  /** Returns false where it is known by now that nothing is dropped. */
  private static boolean mayDrop(Operands operands, boolean training) {
    boolean mayBeOn =
        operands.opset() < INPUTS_SINCE
            ? training && !operands.attributes().getFlag("is_test", false)
            : operands.has(TRAINING_MODE)
                && operands.findKnown(TRAINING_MODE).map(mode -> mode.getBoolean(0)).orElse(true);
    if (!mayBeOn) {
      return false;
    }
    Optional<Double> ratio =
        operands.has(RATIO)
            ? operands.findKnown(RATIO).map(data -> data.getDouble(0))
            : Optional.of(ratioAttribute(operands));
    if (ratio.isPresent() && !(ratio.get() >= 0 && ratio.get() <= 1)) {
      throw operands.invalid("the ratio must lie from 0 to 1, but is " + ratio.get().floatValue());
    }
    return ratio.map(known -> known != 0).orElse(true);
  }

  private static double ratioAttribute(Operands operands) {
    return operands.attributes().getFloat("ratio", DEFAULT_RATIO);
  }

  /** The factor is all that the backward pass keeps, so the gradient has the same mask. */
  @Override
  public List<Value> draw(Expansion parts, Supplier<Value> key, boolean training) {
    Value x = parts.input(0);
    if (!mayDrop(parts, training)) {
      return parts.outputCount() == 1
          ? List.of(x)
          : List.of(x, parts.expandLike(parts.constant(Tensor.scalar(maskType(parts), 1)), x));
    }
    Value ratio = ratio(parts);
    Value noise = uniform(parts, key.get(), parts.shapeOf(x));
    Value dropped = parts.apply("Less", noise, parts.cast(ratio, DataType.FLOAT32));
    Value boost = parts.apply("Reciprocal", parts.sub(parts.scalarLike(ratio, 1), ratio));
    Value factor =
        parts.apply("Where", dropped, parts.scalarLike(x, 0), parts.cast(boost, parts.dataType(0)));
    Value y = parts.mul(x, factor);
    return parts.outputCount() == 1
        ? List.of(y)
        : List.of(y, parts.cast(parts.apply("Not", dropped), maskType(parts)));
  }

  /** Emits the ratio as a float64 of rank 0, which is 0 in a run that is fed the other mode. */
  private static Value ratio(Expansion parts) {
    Value ratio =
        parts.has(RATIO)
            ? number(parts, RATIO)
            : parts.constant(Tensor.scalar(DataType.FLOAT64, ratioAttribute(parts)));
    return parts.has(TRAINING_MODE) ? parts.mul(ratio, number(parts, TRAINING_MODE)) : ratio;
  }

  private static Value number(Expansion parts, int input) {
    return parts.reshape(parts.cast(parts.input(input), DataType.FLOAT64));
  }

  @Override
  public List<Value> forInference(Expansion parts) {
    NodeDraft off = parts.op(parts.node().op(), parts.input(0)).with(parts.attributes());
    return (parts.opset() < 7 ? off.with("is_test", true) : off).outputs(parts.outputCount());
  }

  /** Runs a node that drops nothing, which needs no key. */
  @Override
  public void evaluate(Invocation call) {
    if (mayDrop(call, /* training= */ false)) {
      super.evaluate(call);
    }
    Tensor x = call.input(0);
    call.output(0).copyFrom(0, x, 0, x.size());
    if (call.outputCount() > 1) {
      call.output(1).mapFrom(x, _ -> 1);
    }
  }

  /** A node that drops has been drawn by now, and its parts bring their own gradients. */
  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.outputGradient(0));
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input == 0;
  }
}
