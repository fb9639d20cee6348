package io.benday.devices.ipusim.kernels.elementwise;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.UnaryFunction;
import io.benday.tile.ops.UnaryOp;
import java.util.function.DoubleUnaryOperator;
import org.osgi.service.component.annotations.Component;

/** The functions of one element, and casts. */
@Component(service = TileKernel.class)
public final class UnaryKernel extends RuleKernel {
  /** From here on, x^2 swallows a 1 that is added to it. */
  private static final double LARGE = 1e9;

  public UnaryKernel() {
    builtIn("Abs", UnaryOp.ABSOLUTE);
    builtIn("BitwiseNot", UnaryOp.BITWISE_NOT);
    builtIn("Ceil", UnaryOp.CEIL);
    builtIn("Cos", UnaryOp.COS);
    builtIn("Erf", UnaryOp.ERF);
    builtIn("Exp", UnaryOp.EXPONENT);
    builtIn("Floor", UnaryOp.FLOOR);
    builtIn("IsNaN", UnaryOp.IS_NAN);
    builtIn("Log", UnaryOp.LOGARITHM);
    builtIn("Neg", UnaryOp.NEGATE);
    builtIn("Not", UnaryOp.LOGICAL_NOT);
    builtIn("Reciprocal", UnaryOp.INVERSE);
    builtIn("Relu", UnaryOp.RELU);
    builtIn("Round", UnaryOp.ROUND);
    builtIn("Sigmoid", UnaryOp.SIGMOID);
    builtIn("Sign", UnaryOp.SIGNUM);
    builtIn("Sin", UnaryOp.SIN);
    builtIn("Sqrt", UnaryOp.SQRT);
    builtIn("Tanh", UnaryOp.TANH);
    builtIn(OpId.graphcore("Expm1"), UnaryOp.EXPONENT_MINUS_ONE);
    builtIn(OpId.graphcore("Log1p"), UnaryOp.LOGARITHM_ONE_PLUS);
    approximated("Acos", Math::acos);
    approximated("Acosh", UnaryKernel::acosh);
    approximated("Asin", Math::asin);
    approximated("Asinh", x -> Math.copySign(asinh(Math.abs(x)), x));
    approximated("Atan", Math::atan);
    approximated("Atanh", x -> Math.copySign(atanh(Math.abs(x)), x));
    approximated("Cosh", Math::cosh);
    approximated("Sinh", Math::sinh);
    approximated("Tan", Math::tan);
    rule("IsInf", UnaryKernel::isInf);
    rule("Cast", UnaryKernel::cast);
    rule("CastLike", UnaryKernel::cast);
    rule(OpId.graphcore("Scale"), UnaryKernel::scale);
  }

  /** A cast to a narrow type saturates and rounds by rules that the Cast vertex does not know. */
  @Override
  public boolean accepts(Operands node) {
    return !node.node().output(0).dataType().isNarrow();
  }

  private void builtIn(String type, UnaryOp op) {
    builtIn(OpId.onnx(type), op);
  }

  private void builtIn(OpId id, UnaryOp op) {
    rule(id, (steps, _) -> steps.map(op, steps.take(0)));
  }

  private void approximated(String type, DoubleUnaryOperator function) {
    rule(type, (steps, _) -> steps.map(UnaryFunction.polynomial(function), steps.take(0)));
  }

  private static double acosh(double x) {
    double excess = x - 1;
    return x > LARGE
        ? Math.log(x) + Math.log(2)
        : x < 1 ? Double.NaN : Math.log1p(excess + Math.sqrt(excess * (x + 1)));
  }

  private static double asinh(double size) {
    return size > LARGE ? acosh(size) : Math.log1p(size + size * size / (Math.hypot(1, size) + 1));
  }

  private static double atanh(double size) {
    return Math.log1p(2 * size / (1 - size)) / 2;
  }

  private static TileTensor isInf(ThriftySteps steps, Operands node) {
    boolean negative = node.attributes().getFlag("detect_negative", true);
    boolean positive = node.attributes().getFlag("detect_positive", true);
    if (negative && positive) {
      return steps.map(UnaryOp.IS_INF, steps.read(0));
    }
    // Nothing equals NaN.
    double sought =
        negative ? Double.NEGATIVE_INFINITY : positive ? Double.POSITIVE_INFINITY : Double.NaN;
    return steps.map(BinaryOp.EQUAL, steps.read(0), steps.scalar(node.dataType(0), sought));
  }

  private static TileTensor cast(ThriftySteps steps, Operands node) {
    return steps.cast(steps.read(0), node.node().output(0).dataType());
  }

  /** The factor stays a float32, even for halves. */
  private static TileTensor scale(ThriftySteps steps, Operands node) {
    double factor = node.attributes().getFloat("scale", 1);
    return steps.map(UnaryFunction.simple(x -> factor * x), steps.take(0));
  }
}
