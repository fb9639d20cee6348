package io.benday.transforms.optimizer;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.pass.Compilation;
import io.benday.tensor.DataType;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;

/** Emits arithmetic on a weight's gradient, where the weight is. */
class WeightEmitter extends Emitter {
  WeightEmitter(Compilation compilation, String weightName, Value gradient) {
    super(
        compilation.ops(),
        compilation.graph(),
        placeOf(compilation, weightName, gradient).placeFor(Role.UPDATE),
        "update of " + weightName);
  }

  /** The gradient may come from another IPU, as that of a bias which is last on its own does. */
  private static Settings placeOf(Compilation compilation, String weightName, Value gradient) {
    OptionalInt ipu = compilation.training().orElseThrow().ipuOf(weightName);
    if (ipu.isPresent()) {
      return Settings.DEFAULT.withIpu(ipu.getAsInt());
    }
    Optional<Value> weight = compilation.graph().findValue(weightName);
    return weight.filter(value -> value.kind() == Value.Kind.VARIABLE).stream()
        .flatMap(value -> value.uses().stream())
        .map(Value.Use::node)
        .min(Comparator.comparing(Placement.Site::of))
        .or(gradient::producer)
        .map(Node::settings)
        .orElse(Settings.DEFAULT);
  }

  /** Half precision would lose eps and most squared gradients. */
  static DataType workingType(Value weight) {
    return weight.dataType() == DataType.FLOAT64 ? DataType.FLOAT64 : DataType.FLOAT32;
  }

  final Value widened(Value value) {
    return as(workingType(value), value);
  }

  final Value as(DataType type, Value value) {
    return value.dataType() == type ? value : cast(value, type);
  }

  final Value times(Value value, Scalar factor) {
    return mul(value, factor.shared().as(value.dataType(), factor.value()));
  }

  final Value plus(Value value, Scalar term) {
    return add(value, term.shared().as(value.dataType(), term.value()));
  }

  final Value square(Value value) {
    return mul(value, value);
  }

  final Value sqrt(Value value) {
    return apply("Sqrt", value);
  }

  final Value sumOfSquares(Value value) {
    return op("ReduceSum", square(widened(value))).with("keepdims", false).output();
  }
}
