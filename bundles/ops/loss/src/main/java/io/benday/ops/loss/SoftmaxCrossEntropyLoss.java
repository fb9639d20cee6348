package io.benday.ops.loss;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.PrimitiveIterator;
import org.osgi.service.component.annotations.Component;

/**
 * The negative log-likelihood of the labels under the softmax of the scores. The log-probabilities
 * are an optional second output.
 */
@Component(service = OpDefinition.class)
public final class SoftmaxCrossEntropyLoss extends ClassLoss {
  @Override
  public OpId id() {
    return OpId.onnx("SoftmaxCrossEntropyLoss").since(12);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(lossType(operands), operands.tensor(SCORES));
  }

  @Override
  public void evaluate(Invocation call) {
    Shape shape = call.shape(SCORES);
    double[] scores = call.input(SCORES).toDoubleArray();
    int step = (int) shape.strides()[CLASS_AXIS];
    int span = (int) shape.dim(CLASS_AXIS) * step;
    for (PrimitiveIterator.OfLong starts = samples(shape).indices(); starts.hasNext(); ) {
      call.checkCancelled();
      int start = (int) starts.nextLong();
      logSoftmax(scores, start, start + span, step);
    }
    storeLoss(call, Tensor.of(scores));
    if (call.outputCount() > 1) {
      call.output(1).setDoubles(scores);
    }
  }

  /** The greatest score is taken off first, so that no exponential overflows. */
  private static void logSoftmax(double[] scores, int start, int end, int step) {
    double max = Double.NEGATIVE_INFINITY;
    for (int i = start; i < end; i += step) {
      max = Math.max(max, scores[i]);
    }
    double sum = 0;
    for (int i = start; i < end; i += step) {
      sum += StrictMath.exp(scores[i] - max);
    }
    double logSum = StrictMath.log(sum);
    for (int i = start; i < end; i += step) {
      scores[i] = scores[i] - max - logSum;
    }
  }

  /** The probabilities less the one-hot labels, which divides by no probability. */
  @Override
  public void differentiate(Backward pass) {
    Value probabilities = pass.op("Softmax", pass.input(SCORES)).with("axis", CLASS_AXIS).output();
    if (pass.hasOutputGradient(0)) {
      LabelGradient gradient = LabelGradient.of(pass);
      Value oneHot = pass.cast(gradient.isLabel(), pass.dataType(SCORES));
      pass.contribute(SCORES, pass.mul(pass.sub(probabilities, oneHot), gradient.share()));
    }
    if (pass.outputCount() > 1 && pass.hasOutputGradient(1)) {
      Value dy = pass.outputGradient(1);
      Value total = pass.reduceSum(dy, /* keepDims= */ true, CLASS_AXIS);
      pass.contribute(SCORES, pass.sub(dy, pass.mul(probabilities, total)));
    }
  }
}
