package io.benday.ops.training;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * The gradient of the value named {@code y} with respect to those named {@code xs}. The inputs
 * stand in for the xs, and then for the {@code zs}. Names reach beyond the node, so it is the
 * transform {@code ExpandGradients} that computes it.
 */
@Component(service = OpDefinition.class)
public final class Gradient implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return new OpId(OptimizerStep.DOMAIN, "Gradient", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Attributes attributes = operands.attributes();
    int xs = attributes.getStrings("xs").size();
    int named = xs + (attributes.has("zs") ? attributes.getStrings("zs").size() : 0);
    if (named != operands.inputCount()) {
      throw operands.invalid(
          "xs and zs name %d values, but it has %d inputs".formatted(named, operands.inputCount()));
    }
    return IntStream.range(0, xs).<ValueType>mapToObj(operands::floating).toList();
  }

  @Override
  public void evaluate(Invocation call) {
    throw new UnsupportedModelException(
        "the transform ExpandGradients computes it, which must be installed, and does so only in the main graph");
  }
}
