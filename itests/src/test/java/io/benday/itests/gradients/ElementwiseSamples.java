package io.benday.itests.gradients;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class ElementwiseSamples extends Samples {
  ElementwiseSamples() {
    noGradient(NO_FLOAT_RESULT, "BitwiseAnd", "BitwiseOr", "BitwiseXor", "BitwiseNot", "BitShift");
    noGradient("it reads bits, not numbers", "BitCast");
    inverseFunctionsWithinTheirDomains();
    List.of(
            "Neg",
            "Abs",
            "Sign",
            "Relu",
            "Exp",
            "Reciprocal",
            "Sin",
            "Cos",
            "Tan",
            "Atan",
            "Sinh",
            "Cosh",
            "Asinh",
            "Shrink",
            "Floor",
            "Ceil",
            "Round",
            "Tanh",
            "Sigmoid",
            "Erf",
            "Gelu",
            "HardSigmoid",
            "HardSwish",
            "LeakyRelu",
            "ThresholdedRelu",
            "Elu",
            "Selu",
            "Celu",
            "Softplus",
            "Softsign",
            "Mish",
            "Swish")
        .forEach(this::unary);
    List.of("Sqrt", "Log").forEach(this::unaryOnPositiveNumbers);
    List.of("HardSigmoid", "LeakyRelu", "ThresholdedRelu", "Elu", "Selu", "Celu", "Swish")
        .forEach(this::alphaOfEitherSign);
    approximateGelu();
    List.of("Add", "Sub", "Mul", "Div", "Pow").forEach(this::arithmeticThatBroadcasts);
    powersOfZeroAndOfNegativeNumbers();
    remainder();
    List.of("Max", "Min", "Sum", "Mean").forEach(this::variadic);
    aTieIsShared();
    clip();
    prelu();
    where();
    casts();
    noGradient(
        NO_FLOAT_RESULT,
        "Equal",
        "Greater",
        "GreaterOrEqual",
        "Less",
        "LessOrEqual",
        "And",
        "Or",
        "Xor",
        "Not",
        "IsInf",
        "IsNaN");
  }

  private void unary(String op) {
    add(OpCheck.of(op).opset(24).on(spread(3, 5)));
  }

  private void unaryOnPositiveNumbers(String op) {
    add(OpCheck.of(op).on(positive(5)));
  }

  private void alphaOfEitherSign(String op) {
    add(OpCheck.of(op).opset(24).with("alpha", 1.5f).on(spread(15)));
    add(OpCheck.of(op).opset(24).with("alpha", -1.5f).on(spread(15)));
  }

  private void approximateGelu() {
    add(OpCheck.of("Gelu").with("approximate", "tanh").on(spread(15)));
  }

  private void arithmeticThatBroadcasts(String op) {
    add(OpCheck.of(op).on(positive(2, 1, 3), spread(4, 1)));
    add(
        OpCheck.of(op)
            .opset(6)
            .with("broadcast", 1)
            .with("axis", 1)
            .on(positive(2, 3, 3), spread(3)));
  }

  private void powersOfZeroAndOfNegativeNumbers() {
    add(OpCheck.of("Pow").on(Tensor.of(new double[] {0, 0, 0, -2}), longs(0, 1, 2, 3)));
    add(OpCheck.of("Pow").on(Tensor.of(new double[] {0}), Tensor.of(new double[] {2})));
  }

  private void remainder() {
    add(OpCheck.of("Mod").with("fmod", 1).on(spread(2, 3), positive(3)));
  }

  private void variadic(String op) {
    add(OpCheck.of(op).on(spread(2, 3), spread(3), spread(2, 1)));
  }

  /** Central differences at a tie of two give each side a half. */
  private void aTieIsShared() {
    add(OpCheck.of("Max").on(spread(3), spread(3)));
  }

  private void clip() {
    Tensor low = Tensor.scalar(DataType.FLOAT64, -1);
    Tensor high = Tensor.scalar(DataType.FLOAT64, 2);
    add(OpCheck.of("Clip").on(spread(15), low, high));
    add(OpCheck.of("Clip").on(spread(15), high, low));
    add(OpCheck.of("Clip").on(spread(15), null, high));
    add(OpCheck.of("Clip").opset(6).with("min", 0f).on(spread(15)));
  }

  private void prelu() {
    add(OpCheck.of("PRelu").on(spread(2, 3, 2), spread(3, 1)));
    add(OpCheck.of("PRelu").opset(6).on(spread(2, 3, 2), spread(3)));
  }

  private void where() {
    add(
        OpCheck.of("Where")
            .on(Tensor.of(new boolean[] {true, false}, 2, 1), spread(3), spread(2, 3)));
  }

  private void casts() {
    add(OpCheck.of("Cast").with("to", DataType.FLOAT64.onnxCode()).on(spread(3)));
    add(OpCheck.of("CastLike").on(spread(3), spread(2)));
  }

  private void inverseFunctionsWithinTheirDomains() {
    for (String op : List.of("Asin", "Acos", "Atanh")) {
      add(OpCheck.of(op).on(Tensor.of(new double[] {-0.9, 0, 0.4})));
    }
    add(OpCheck.of("Acosh").on(Tensor.of(new double[] {1.1, 7})));
  }
}
