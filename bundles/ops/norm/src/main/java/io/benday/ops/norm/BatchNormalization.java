package io.benday.ops.norm;

import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.op.TrainingAware;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Standardises each channel, then scales and shifts it. For inference the mean and variance are
 * inputs. In training mode they are the batch's, and the further outputs are the running statistics
 * moved towards them, then (before opset 14) the batch's own.
 */
@Component(service = OpDefinition.class)
public final class BatchNormalization
    implements OpDefinition, PlainKernel, Decomposable, Differentiable, TrainingAware {
  private static final int SCALE = 1;
  private static final int BIAS = 2;
  private static final int MEAN = 3;
  private static final int VARIANCE = 4;

  @Override
  public OpId id() {
    return OpId.onnx("BatchNormalization").since(1);
  }

  /** Before opset 14, a node asks for training mode by having the further outputs. */
  private static boolean isTraining(Operands operands) {
    return operands.opset() < 14
        ? operands.outputCount() > 1 && !operands.attributes().getFlag("is_test", false)
        : operands.attributes().getFlag("training_mode", false);
  }

  /** Before opset 9, {@code spatial=0} makes a channel of every element of an image. */
  private static boolean isSpatial(Operands operands) {
    return operands.attributes().getFlag("spatial", true);
  }

  private static Lanes lanes(Operands operands) {
    boolean spatial = isSpatial(operands);
    return Lanes.spanning(operands.shape(0), axis -> axis == 0 || (spatial && axis > 1));
  }

  private static double momentum(Operands operands) {
    return operands.attributes().getFloat("momentum", 0.9f);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType x = operands.floating(0);
    Channels.check(operands, VARIANCE, parameterShape(operands, x.shape()));
    if (!isTraining(operands) && operands.outputCount() > 1) {
      throw operands.invalid("only training mode has more than one output");
    }
    TensorType mean = operands.tensor(MEAN);
    TensorType variance = operands.tensor(VARIANCE);
    return operands.opset() < 14
        ? List.of(x, mean, variance, mean, variance)
        : List.of(x, mean, variance);
  }

  private static Shape parameterShape(Operands operands, Shape x) {
    if (x.isRanked() && x.rank() == 1) {
      return Shape.of(1);
    }
    long channels = Channels.count(operands);
    if (isSpatial(operands)) {
      return Shape.of(channels);
    }
    return x.isRanked() ? x.slice(1, x.rank()) : Shape.UNRANKED;
  }

  @Override
  public void evaluate(Invocation call) {
    double epsilon = Moments.epsilon(call);
    boolean training = isTraining(call);
    double[] y =
        lanes(call)
            .map(
                call,
                (lane, channel) -> {
                  Moments moments =
                      new Moments(
                          call.input(MEAN).getDouble(channel),
                          call.input(VARIANCE).getDouble(channel));
                  if (training) {
                    Moments batch = Moments.of(lane);
                    storeStatistics(call, channel, moments, batch);
                    moments = batch;
                  }
                  moments.standardize(lane, epsilon);
                  double scale = call.input(SCALE).getDouble(channel);
                  double bias = call.input(BIAS).getDouble(channel);
                  Arrays.setAll(lane, i -> lane[i] * scale + bias);
                });
    call.output(0).setDoubles(y);
  }

  private static void storeStatistics(Invocation call, int channel, Moments old, Moments batch) {
    double kept = momentum(call);
    double[] statistics = {
      old.mean() * kept + batch.mean() * (1 - kept),
      old.variance() * kept + batch.variance() * (1 - kept),
      batch.mean(),
      batch.variance()
    };
    for (int output = 1; output < call.outputCount(); output++) {
      call.output(output).setDouble(channel, statistics[output - 1]);
    }
  }

  /** For inference, one Mul and one Add, by factors that fold when the parameters are constant. */
  @Override
  public List<Value> decompose(Expansion parts) {
    if (isTraining(parts)) {
      return decomposeTraining(parts);
    }
    Value factor = parts.mul(parameter(parts, SCALE), givenInverseDeviation(parts));
    Value shift = parts.sub(parameter(parts, BIAS), parts.mul(parameter(parts, MEAN), factor));
    Value y = parts.add(parts.mul(Standardization.widen(parts, parts.input(0)), factor), shift);
    return List.of(Standardization.convert(parts, y, parts.dataType(0)));
  }

  private static List<Value> decomposeTraining(Expansion parts) {
    Standardization batch = Standardization.aboutMean(parts, lanes(parts));
    Value y = parts.add(parts.mul(batch.result(), parameter(parts, SCALE)), parameter(parts, BIAS));
    List<Value> outputs = new ArrayList<>();
    outputs.add(Standardization.convert(parts, y, parts.dataType(0)));
    for (int output = 1; output < parts.outputCount(); output++) {
      int input = output % 2 == 1 ? MEAN : VARIANCE;
      Value statistic = input == MEAN ? batch.mean() : batch.variance();
      if (output <= 2) {
        Value old = parts.scale(parameter(parts, input), momentum(parts));
        statistic = parts.add(old, parts.scale(statistic, 1 - momentum(parts)));
      }
      outputs.add(asParameter(parts, statistic, input));
    }
    return outputs;
  }

  @Override
  public void differentiate(Backward pass) {
    Lanes lanes = lanes(pass);
    Value dy = Standardization.widen(pass, pass.outputGradient(0));
    Value scale = parameter(pass, SCALE);
    Standardization batch = isTraining(pass) ? Standardization.aboutMean(pass, lanes) : null;
    Value inverseDeviation = batch != null ? batch.inverseDeviation() : givenInverseDeviation(pass);
    Value x = Standardization.widen(pass, pass.input(0));
    Value standardized =
        batch != null
            ? batch.result()
            : pass.mul(pass.sub(x, parameter(pass, MEAN)), inverseDeviation);
    Value scaleGradient = lanes.sum(pass, pass.mul(dy, standardized));
    Value biasGradient = lanes.sum(pass, dy);
    Value rest = dy;
    if (batch != null) {
      // The same two sums tell what would only move the batch's variance and its mean.
      Value elements = pass.cast(pass.apply("Size", x), dy.dataType());
      Value share = pass.div(pass.cast(pass.apply("Size", scale), dy.dataType()), elements);
      Value stretch = pass.mul(standardized, pass.mul(scaleGradient, share));
      rest = pass.sub(pass.sub(dy, stretch), pass.mul(biasGradient, share));
    }
    Affine.contribute(pass, 0, pass.mul(rest, pass.mul(scale, inverseDeviation)));
    pass.contribute(SCALE, asParameter(pass, scaleGradient, SCALE));
    pass.contribute(BIAS, asParameter(pass, biasGradient, BIAS));
  }

  /** The running statistics are state, which is updated and not trained. */
  @Override
  public boolean isDifferentiable(int input) {
    return input < MEAN;
  }

  @Override
  public boolean isRunningState(int input) {
    return input >= MEAN;
  }

  @Override
  public Optional<Value> nextState(Emitter emitter, Node node, int input) {
    int output = input - MEAN + 1;
    if (!isTraining(Operands.of(node)) || output >= node.outputs().size()) {
      return Optional.empty();
    }
    return Optional.of(input == MEAN ? node.output(output) : unbiased(emitter, node, output));
  }

  /**
   * The op's output moves the running variance towards that of the batch's n elements, as ONNX
   * says. Training keeps PyTorch's instead, where the batch's share is n / (n - 1) times as large.
   */
  private static Value unbiased(Emitter emitter, Node node, int output) {
    Value old = node.input(VARIANCE);
    Value moved = node.output(output);
    Value share = emitter.sub(moved, emitter.scale(old, momentum(Operands.of(node))));
    Value count = emitter.div(emitter.apply("Size", node.input(0)), emitter.apply("Size", old));
    Value one = emitter.scalarLike(count, 1);
    Value freedom =
        emitter.cast(emitter.apply("Max", emitter.sub(count, one), one), DataType.FLOAT64);
    Value excess = emitter.apply("CastLike", emitter.apply("Reciprocal", freedom), old);
    return emitter.add(moved, emitter.mul(share, excess));
  }

  @Override
  public List<Value> forInference(Expansion parts) {
    if (!isTraining(parts)) {
      return List.of();
    }
    Attributes attributes =
        parts.opset() < 7
            ? parts.attributes().with("is_test", true)
            : parts.attributes().without("training_mode");
    Value y = parts.op(parts.node().op(), parts.node().inputs()).with(attributes).output();
    Value mean = parts.input(MEAN);
    Value variance = parts.input(VARIANCE);
    return List.of(y, mean, variance, mean, variance);
  }

  /** Returns a per-channel input in the working type, lined up with the channels of input 0. */
  private static Value parameter(Expansion parts, int input) {
    Value widened = Standardization.widen(parts, parts.input(input));
    return Channels.align(parts, widened, parts.shape(0).rank());
  }

  /** Gives a per-channel result the type and shape of an input. */
  private static Value asParameter(Expansion parts, Value value, int input) {
    Value shaped = parts.reshapeLike(value, parts.input(input));
    return Standardization.convert(parts, shaped, parts.dataType(input));
  }

  private static Value givenInverseDeviation(Expansion parts) {
    return Standardization.inverseDeviation(parts, parameter(parts, VARIANCE));
  }
}
