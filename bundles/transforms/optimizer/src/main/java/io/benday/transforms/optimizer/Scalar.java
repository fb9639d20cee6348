package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/** A float64 of rank 0, in which to write formulas of hyper-parameters. */
record Scalar(SharedScalars shared, Value value) {
  Scalar plus(Scalar other) {
    return apply("Add", other);
  }

  Scalar times(Scalar other) {
    return apply("Mul", other);
  }

  Scalar over(Scalar other) {
    return apply("Div", other);
  }

  Scalar oneMinus() {
    return shared.number(1).apply("Sub", this);
  }

  Scalar reciprocal() {
    return shared.number(1).over(this);
  }

  Scalar sqrt() {
    return shared.compute("Sqrt", value);
  }

  /** Returns 1 or 0. */
  Scalar exceeds(double limit) {
    return shared.of(apply("Greater", shared.number(limit)).value);
  }

  /** Applies an ONNX op of two inputs. */
  Scalar apply(String onnxType, Scalar other) {
    return shared.compute(onnxType, value, other.value);
  }
}
