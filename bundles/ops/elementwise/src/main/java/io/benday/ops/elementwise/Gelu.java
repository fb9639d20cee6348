package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The Gaussian error linear unit: x times the normal distribution's mass below x. */
@Component(service = OpDefinition.class)
public final class Gelu extends UnaryOp implements Modifier {
  private static final double ROOT_HALF = Math.sqrt(0.5);
  private static final double LINEAR = 2 * Math.sqrt(2 / Math.PI);
  private static final double CUBIC = 0.044715 * LINEAR;

  @Override
  public OpId id() {
    return OpId.onnx("Gelu").since(20);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    String form = form(operands.attributes());
    if (!form.equals("none") && !form.equals("tanh")) {
      throw operands.invalid("approximate must be 'none' or 'tanh', but is '" + form + "'");
    }
    return super.infer(operands);
  }

  /** The approximation's (1 + tanh u) / 2 is sigmoid(2u), which does not cancel for negative x. */
  @Override
  DoubleUnaryOperator function(Attributes attributes) {
    return form(attributes).equals("tanh")
        ? x -> x * SpecialFunctions.sigmoid(x * (LINEAR + CUBIC * x * x))
        : x -> 0.5 * x * SpecialFunctions.erfc(-x * ROOT_HALF);
  }

  /** With y = x * mass(x), the slope is mass(x) + x * density(x). */
  @Override
  Value gradient(Backward pass, Value dy) {
    Value x = pass.input(0);
    Value square = pass.mul(x, x);
    Value mass;
    Value density;
    if (form(pass.attributes()).equals("tanh")) {
      mass =
          pass.apply(
              "Sigmoid", pass.mul(x, Formulas.plus(pass, pass.scale(square, CUBIC), LINEAR)));
      Value inner = Formulas.plus(pass, pass.scale(square, 3 * CUBIC), LINEAR);
      density = pass.mul(pass.mul(mass, Formulas.oneMinus(pass, mass)), inner);
    } else {
      mass = pass.scale(Formulas.plus(pass, pass.apply("Erf", pass.scale(x, ROOT_HALF)), 1), 0.5);
      density =
          pass.scale(
              pass.apply("Exp", pass.scale(square, -0.5)), ROOT_HALF / SpecialFunctions.ROOT_PI);
    }
    return pass.mul(dy, pass.add(mass, pass.mul(x, density)));
  }

  private static String form(Attributes attributes) {
    return attributes.getString("approximate", "none");
  }
}
