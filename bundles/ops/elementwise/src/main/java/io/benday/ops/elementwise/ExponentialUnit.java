package io.benday.ops.elementwise;

import io.benday.ir.Attributes;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Modifier;
import java.util.function.DoubleUnaryOperator;

/** A unit that is a line for x > 0, and levels off exponentially below. */
abstract class ExponentialUnit extends UnaryOp implements Modifier {
  /** The function slope * x for x > 0, and depth * (e^(rate * x) - 1) elsewhere. */
  record Curve(double slope, double depth, double rate) {}

  abstract Curve curve(Attributes attributes);

  @Override
  final DoubleUnaryOperator function(Attributes attributes) {
    Curve curve = curve(attributes);
    return x -> x > 0 ? curve.slope() * x : curve.depth() * StrictMath.expm1(curve.rate() * x);
  }

  @Override
  final Value gradient(Backward pass, Value dy) {
    Curve curve = curve(pass.attributes());
    Value y = pass.output(0);
    boolean keepsSign = curve.slope() > 0 && curve.depth() * curve.rate() >= 0;
    Value positive = Formulas.isAbove(pass, keepsSign ? y : pass.input(0), 0);
    Value below = pass.scale(Formulas.plus(pass, y, curve.depth()), curve.rate());
    return pass.mul(dy, pass.apply("Where", positive, pass.scalarLike(y, curve.slope()), below));
  }
}
