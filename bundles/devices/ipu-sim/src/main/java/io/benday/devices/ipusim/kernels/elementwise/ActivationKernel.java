package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.UnaryFunction;
import io.benday.tile.ops.UnaryOp;
import java.util.function.Function;
import org.osgi.service.component.annotations.Component;

/** The activations that have parameters, or that tiles have no instruction for. */
@Component(service = TileKernel.class)
public final class ActivationKernel extends RuleKernel {
  public ActivationKernel() {
    curve("Celu", ActivationKernel::celu);
    curve("Elu", given -> exponentialUnit(1, given.getFloat("alpha", 1), 1));
    curve("HardSigmoid", ActivationKernel::hardSigmoid);
    curve("HardSwish", _ -> UnaryFunction.simple(x -> x * Math.clamp(0.5 + x / 6, 0, 1)));
    curve("LeakyRelu", ActivationKernel::leakyRelu);
    curve("Mish", _ -> UnaryFunction.polynomial(x -> x * Math.tanh(softplus(x))));
    curve("Selu", ActivationKernel::selu);
    curve("Shrink", ActivationKernel::shrink);
    curve("Softplus", _ -> UnaryFunction.polynomial(ActivationKernel::softplus));
    curve("Softsign", _ -> UnaryFunction.polynomial(x -> x / (Math.abs(x) + 1)));
    curve("Swish", ActivationKernel::swish);
    curve("ThresholdedRelu", ActivationKernel::thresholdedRelu);
    rule("Gelu", ActivationKernel::gelu);
    rule(OpId.graphcore("Gelu"), (steps, _) -> steps.map(UnaryOp.GELU, steps.take(0)));
    rule("PRelu", ActivationKernel::parametricRelu);
  }

  private void curve(String type, Function<Attributes, UnaryFunction> function) {
    rule(type, (steps, node) -> steps.map(function.apply(node.attributes()), steps.take(0)));
  }

  private static UnaryFunction celu(Attributes given) {
    double alpha = given.getFloat("alpha", 1);
    return exponentialUnit(1, alpha, alpha);
  }

  private static UnaryFunction selu(Attributes given) {
    return exponentialUnit(
        given.getFloat("gamma", 1.050701f), given.getFloat("alpha", 1.6732632f), 1);
  }

  private static UnaryFunction exponentialUnit(double gamma, double alpha, double width) {
    return UnaryFunction.polynomial(x -> gamma * (x > 0 ? x : alpha * Math.expm1(x / width)));
  }

  private static UnaryFunction hardSigmoid(Attributes given) {
    double alpha = given.getFloat("alpha", 0.2f);
    double beta = given.getFloat("beta", 0.5f);
    return UnaryFunction.simple(x -> Math.clamp(beta + alpha * x, 0, 1));
  }

  private static UnaryFunction leakyRelu(Attributes given) {
    double alpha = given.getFloat("alpha", 0.01f);
    return UnaryFunction.simple(x -> x >= 0 ? x : alpha * x);
  }

  private static UnaryFunction shrink(Attributes given) {
    double lambda = given.getFloat("lambd", 0.5f);
    double bias = given.getFloat("bias", 0);
    return UnaryFunction.simple(x -> x < -lambda ? x + bias : x > lambda ? x - bias : 0);
  }

  private static UnaryFunction swish(Attributes given) {
    double alpha = given.getFloat("alpha", 1);
    return UnaryFunction.polynomial(x -> x / (1 + Math.exp(-alpha * x)));
  }

  private static UnaryFunction thresholdedRelu(Attributes given) {
    double alpha = given.getFloat("alpha", 1);
    return UnaryFunction.simple(x -> x > alpha ? x : 0);
  }

  private static double softplus(double x) {
    return x > 0 ? x + Math.log1p(Math.exp(-x)) : Math.log1p(Math.exp(x));
  }

  private static TileTensor gelu(ThriftySteps steps, Operands node) {
    boolean approximate = node.attributes().getString("approximate", "none").equals("tanh");
    return steps.map(approximate ? UnaryOp.GELU : UnaryOp.GELU_ERF, steps.take(0));
  }

  /** Before opset 7, a list of slopes has one for each channel. */
  private static TileTensor parametricRelu(ThriftySteps steps, Operands node) {
    boolean byChannel = node.opset() < 7 && node.shape(1).rank() == 1;
    TileTensor x = steps.read(0);
    TileTensor slope = steps.read(1, byChannel ? x.rank() - 2 : 0);
    TileTensor negative = steps.map(BinaryOp.LESS_THAN, x, steps.scalar(x.dataType(), 0));
    return steps.select(steps.map(BinaryOp.MULTIPLY, x, slope), x, negative);
  }
}
