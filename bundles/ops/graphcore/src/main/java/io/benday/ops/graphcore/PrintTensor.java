package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Passes its input on, and prints it to standard error under its {@code title}, or else its name.
 * Unless {@code print_gradient} is 0, the gradient is printed too.
 */
@Component(service = OpDefinition.class)
public final class PrintTensor extends GraphcoreOp implements PlainKernel, Differentiable {
  public PrintTensor() {
    super("PrintTensor");
  }

  @Override
  public boolean hasSideEffects() {
    return true;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.tensor(0));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0);
    String elements =
        LongStream.range(0, x.size()).mapToObj(x::format).collect(Collectors.joining(", "));
    System.err.println("%s: %s = [%s]".formatted(title(call), x.type(), elements));
    call.output(0).copyFrom(0, x, 0, x.size());
  }

  @Override
  public void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    pass.contribute(
        0,
        pass.attributes().getFlag("print_gradient", true)
            ? pass.op(id(), dy).with("title", title(pass) + "_gradient").output()
            : dy);
  }

  private static String title(Operands operands) {
    String title = operands.attributes().getString("title", "");
    return title.isEmpty() ? operands.node().input(0).name() : title;
  }
}
