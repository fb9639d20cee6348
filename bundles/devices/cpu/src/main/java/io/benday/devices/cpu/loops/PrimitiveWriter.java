package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Exponential.MANTISSA_BITS;
import static io.benday.devices.cpu.loops.Logarithm.ROOT_HALF_BITS;

import io.benday.devices.cpu.loops.VectorCode.Expression;
import io.benday.devices.cpu.loops.VectorCode.Local;

/** Writes each {@link Primitive} in vector form, for loops of one step and of many alike. */
final class PrimitiveWriter {
  /** A small integer that is added to this float's bits is added to its value. */
  private static final float COUNTER = 0x1.8p23f;

  private final VectorCode code;

  PrimitiveWriter(VectorCode code) {
    this.code = code;
  }

  Expression apply(Primitive function, Local x, Local y) {
    return switch (function) {
      case ADD -> code.add(x, y);
      case SUB -> code.sub(x, y);
      case MUL -> code.mul(x, y);
      case DIV -> code.binary("div", x, y);
      case MAX -> code.binary("max", x, y);
      case MIN -> code.binary("min", x, y);
      case GREATER -> code.where("GT", x, y, number(1), number(0));
      case GREATER_OR_EQUAL -> code.where("GE", x, y, number(1), number(0));
      case EQUAL -> code.where("EQ", x, y, number(1), number(0));
      case SQRT -> code.unary("sqrt", x);
      case ABS -> code.unary("abs", x);
      case EXP -> exponential(x);
      case LOG -> logarithm(x);
      case ERF -> curve(SCurve.ERF, x);
      case TANH -> curve(SCurve.TANH, x);
      case GELU -> curve(SCurve.GELU, x);
      case GELU_TANH -> curve(SCurve.GELU_TANH, x);
    };
  }

  Expression select(Local flag, Local x, Local y) {
    return code.where("EQ", flag, number(0), y, x);
  }

  /** See {@link Exponential}. */
  private Expression exponential(Local x) {
    Expression lowest = number(Exponential.LOWEST);
    Expression highest = number(Exponential.HIGHEST);
    Local bounded = keep(code.whereLess(highest, x, highest, code.whereLess(x, lowest, lowest, x)));
    Local rounded =
        keep(code.fma(bounded, number(Exponential.LOG2_E), number(Exponential.ROUNDER)));
    Local n = keep(code.sub(rounded, number(Exponential.ROUNDER)));
    Expression rough = code.fma(n, number(-Exponential.LN2_HIGH), bounded);
    Local r = keep(code.fma(n, number(-Exponential.LN2_LOW), rough));
    Local p = keep(polynomial(r, Exponential.SERIES));
    return code.mul(code.add(p, p), code.onBits(rounded, "LSHL", MANTISSA_BITS));
  }

  /** See {@link Logarithm}. */
  private Expression logarithm(Local x) {
    Expression tiny = number(Float.MIN_NORMAL);
    Expression normal = code.whereLess(x, tiny, code.mul(x, number(Logarithm.LIFT)), x);
    Local parts = keep(code.onBits(normal, "ADD", -ROOT_HALF_BITS));
    Local m =
        keep(
            code.onBits(code.onBits(parts, "AND", Logarithm.MANTISSA_MASK), "ADD", ROOT_HALF_BITS));
    Expression counted =
        code.onBits(
            code.onBits(parts, "ASHR", MANTISSA_BITS), "ADD", Float.floatToIntBits(COUNTER));
    Expression n =
        code.sub(
            counted, code.whereLess(x, tiny, number(COUNTER + MANTISSA_BITS), number(COUNTER)));
    Local s = keep(code.binary("div", code.sub(m, number(1)), code.add(m, number(1))));
    Expression series = polynomial(keep(code.mul(s, s)), Logarithm.SERIES);
    Expression finite = code.fma(n, number(Logarithm.LN2), code.mul(s, series));
    Expression positive = code.whereLess(x, number(Float.POSITIVE_INFINITY), finite, x);
    Expression edge =
        code.where("EQ", x, number(0), number(Float.NEGATIVE_INFINITY), number(Float.NaN));
    return code.whereLess(number(0), x, positive, edge);
  }

  /** See {@link SCurve}. */
  private Expression curve(SCurve curve, Local x) {
    Expression slope =
        curve.cubic == 0
            ? number(curve.linear)
            : code.fma(code.mul(x, x), number(curve.cubic), number(curve.linear));
    Local u = keep(code.mul(slope, x));
    Local t = keep(code.mul(u, u));
    Expression fit =
        code.binary("div", code.mul(u, polynomial(t, curve.p)), polynomial(t, curve.q));
    Expression s =
        code.whereLess(
            x,
            number(-curve.limit),
            number(-1),
            code.whereLess(number(curve.limit), x, number(1), fit));
    if (!curve.gated) {
      return s;
    }
    Local half = keep(code.mul(x, number(0.5f)));
    return code.fma(half, s, half);
  }

  /** Takes the coefficients from the constant one up. */
  private Expression polynomial(Local x, float[] coefficients) {
    Expression sum = number(coefficients[coefficients.length - 1]);
    for (int power = coefficients.length - 2; power >= 0; power--) {
      sum = code.fma(sum, x, number(coefficients[power]));
    }
    return sum;
  }

  private Expression number(float value) {
    return code.broadcast(value);
  }

  private Local keep(Expression value) {
    return code.newReference(value);
  }
}
