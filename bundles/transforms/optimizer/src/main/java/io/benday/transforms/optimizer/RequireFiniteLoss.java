package io.benday.transforms.optimizer;

import io.benday.error.NonFiniteLossException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Passes a loss on, or fails the run if it is NaN or infinite. */
@Component(service = OpDefinition.class)
public final class RequireFiniteLoss implements OpDefinition, PlainKernel {
  static final OpId ID = OpId.benday("RequireFiniteLoss");

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public boolean hasSideEffects() {
    return true;
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), RequireFiniteLoss::checked);
  }

  private static double checked(double loss) {
    if (!Double.isFinite(loss)) {
      throw new NonFiniteLossException(
          "the loss is %s, so this step changed nothing; lower the learning rate, clip the gradients,"
                  .formatted(loss)
              + " or look for NaN and infinity in the data");
    }
    return loss;
  }
}
