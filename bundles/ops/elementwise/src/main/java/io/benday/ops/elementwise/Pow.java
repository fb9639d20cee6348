package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.osgi.service.component.annotations.Component;

/** The power a^b, of the base's type. The exponent may be of another. */
@Component(service = OpDefinition.class)
public final class Pow extends ArithmeticOp implements Modifier {
  @Override
  public OpId id() {
    return OpId.onnx("Pow").since(1);
  }

  @Override
  public List<Offer> inPlaceForms(Operands operands) {
    return Modifier.overwriting(operands, 0, "PowLhsInplace");
  }

  @Override
  DataType resultType(Operands operands) {
    operands.numeric(1);
    return operands.numeric(0).dataType();
  }

  /** Java's pow gives NaN for 1^NaN and (-1)^infinity, where IEEE 754 gives 1. */
  @Override
  DoubleBinaryOperator onFloats() {
    return (a, b) -> a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : StrictMath.pow(a, b);
  }

  @Override
  LongBinaryOperator onIntegers(Operands operands) {
    return operands.dataType(1).isUnsigned() ? Pow::bySquaring : Pow::truncated;
  }

  @Override
  ElementKernel kernel(Operands operands, Tensor a, Tensor b, Tensor y) {
    ElementKernel usual = super.kernel(operands, a, b, y);
    if (a.dataType().isFloating() || b.dataType().isInteger()) {
      return usual;
    }
    // An integer base stays exact as long as its float exponent is whole.
    DoubleBinaryOperator power = onFloats();
    return (i, left, right) -> {
      double exponent = b.getDouble(right);
      if (exponent == (int) exponent) {
        usual.compute(i, left, right);
      } else {
        y.setDouble(i, power.applyAsDouble(a.getDouble(left), exponent));
      }
    };
  }

  /** The slope of a^0 is 0 even at a = 0, where a^-1 must be kept out. */
  @Override
  Value leftGradient(Backward pass, Value dy, Value a, Value b) {
    Value exponent = Formulas.castLike(pass, b, a);
    Value lowered =
        Formulas.maskedUnless(pass, isZero(pass, exponent), Formulas.plus(pass, exponent, -1));
    return pass.mul(dy, pass.mul(exponent, pass.apply("Pow", a, lowered)));
  }

  /** The slope of 0^b is 0, where ln 0 must be kept out. */
  @Override
  Value rightGradient(Backward pass, Value dy, Value a, Value b) {
    Value logarithm = Formulas.maskedUnless(pass, isZero(pass, a), pass.apply("Log", a));
    return Formulas.castLike(pass, pass.mul(dy, pass.mul(pass.output(0), logarithm)), b);
  }

  private static Value isZero(Backward pass, Value value) {
    return pass.apply("Equal", value, pass.scalarLike(value, 0));
  }

  private static long truncated(long base, long exponent) {
    return bySquaring(exponent < 0 ? 1 / Integers.divisor(base) : base, Math.abs(exponent));
  }

  private static long bySquaring(long base, long unsignedExponent) {
    long result = 1;
    long square = base;
    for (long bits = unsignedExponent; bits != 0; bits >>>= 1) {
      result *= (bits & 1) == 1 ? square : 1;
      square *= square;
    }
    return result;
  }
}
