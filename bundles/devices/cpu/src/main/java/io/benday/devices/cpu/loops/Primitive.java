package io.benday.devices.cpu.loops;

/** An element-wise function of one or two floats that has a loop of its own. Truth is 1 or 0. */
public enum Primitive {
  ADD,
  SUB,
  MUL,
  DIV,
  MAX,
  MIN,
  GREATER,
  GREATER_OR_EQUAL,
  EQUAL,
  SQRT,
  ABS,
  EXP,
  LOG,
  ERF,
  TANH,
  GELU,
  GELU_TANH;

  /** A function of one argument ignores the second. */
  float apply(float x, float y) {
    return switch (this) {
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case DIV -> x / y;
      case MAX -> Math.max(x, y);
      case MIN -> Math.min(x, y);
      case GREATER -> x > y ? 1 : 0;
      case GREATER_OR_EQUAL -> x >= y ? 1 : 0;
      case EQUAL -> x == y ? 1 : 0;
      case SQRT -> (float) Math.sqrt(x);
      case ABS -> Math.abs(x);
      case EXP -> Exponential.of(x);
      case LOG -> Logarithm.of(x);
      case ERF -> SCurve.ERF.at(x);
      case TANH -> SCurve.TANH.at(x);
      case GELU -> SCurve.GELU.at(x);
      case GELU_TANH -> SCurve.GELU_TANH.at(x);
    };
  }
}
