package io.benday.ops.loss;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Minus the log-probability of each sample's label, weighted by class and then reduced. */
@Component(service = OpDefinition.class)
public final class NegativeLogLikelihoodLoss extends ClassLoss {
  @Override
  public OpId id() {
    return OpId.onnx("NegativeLogLikelihoodLoss").since(12);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(lossType(operands));
  }

  @Override
  public void evaluate(Invocation call) {
    storeLoss(call, call.input(SCORES));
  }

  @Override
  public void differentiate(Backward pass) {
    LabelGradient gradient = LabelGradient.of(pass);
    Value atLabel = pass.apply("Neg", gradient.share());
    Value elsewhere = pass.scalarLike(pass.input(SCORES), 0);
    pass.contribute(SCORES, pass.apply("Where", gradient.isLabel(), atLabel, elsewhere));
  }
}
