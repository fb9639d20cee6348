package io.benday.ops.graphcore;

import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The standard Reshape with {@code shape} as an attribute. */
@Component(service = OpDefinition.class)
public final class Reshape extends GraphcoreOp implements Decomposable {
  public Reshape() {
    super("Reshape");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(TensorType.inferring(operands.dataType(0), () -> resultShape(operands)));
  }

  /** A 0 keeps the input's dimension, and one -1 takes up the rest. */
  private static Shape resultShape(Operands operands) {
    Shape x = operands.shape(0);
    long[] stated = operands.attributes().getInts("shape");
    long[] kept = new long[stated.length];
    Arrays.setAll(kept, axis -> stated[axis] == 0 && axis < x.rank() ? x.dim(axis) : stated[axis]);
    long[] fixed = Arrays.stream(kept).filter(dim -> dim >= 0).toArray();
    long rest = x.size() / Math.max(Shape.of(fixed).size(), 1);
    long[] dims = Arrays.stream(kept).map(dim -> dim == -1 ? rest : dim).toArray();
    if (fixed.length < dims.length - 1
        || Arrays.stream(dims).anyMatch(dim -> dim < 0)
        || Shape.of(dims).size() != x.size()) {
      throw operands.invalid("cannot reshape %s to %s".formatted(x, Arrays.toString(stated)));
    }
    return Shape.of(dims);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    return List.of(parts.reshape(parts.input(0), resultShape(parts).dims()));
  }
}
