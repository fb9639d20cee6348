package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import java.util.Locale;

/** How a loss combines its samples. */
enum Reduction {
  NONE,
  SUM,
  MEAN;

  static Reduction of(Operands operands) {
    String name = operands.attributes().getString("reduction", "Mean");
    return switch (name) {
      case "None" -> NONE;
      case "Sum" -> SUM;
      case "Mean" -> MEAN;
      default -> throw operands.invalid("reduction must be None, Sum or Mean, but is " + name);
    };
  }

  TensorType typeOf(TensorType samples) {
    return this == NONE ? samples : samples.withShape(Shape.SCALAR);
  }

  Value apply(Emitter emitter, Value samples) {
    return switch (this) {
      case NONE -> emitter.apply("Identity", samples);
      case SUM -> emitter.op("ReduceSum", samples).with("keepdims", false).output();
      case MEAN -> emitter.op("ReduceMean", samples).with("keepdims", false).output();
    };
  }

  /** Returns the name that ONNX's own losses have for it. */
  String onnxName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
