package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import org.osgi.service.component.annotations.Component;

/** Picks slices along an axis by index. The indices' axes take that axis's place. */
@Component(service = OpDefinition.class)
public final class Gather extends Rearrangement {
  @Override
  public OpId id() {
    return OpId.onnx("Gather").since(1);
  }

  /** Moves one run of elements between the data and what is gathered from it. */
  interface Run {
    void move(long dataIndex, long gatheredIndex, long length);
  }

  @Override
  Shape outputShape(Operands operands) {
    return gatheredShape(operands, operands.shape(0));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor data = call.input(0);
    Tensor y = call.output(0);
    forEachRun(call, data.shape(), (from, to, length) -> y.copyFrom(to, data, from, length));
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    return pass.op(GatherGrad.ID, dy, pass.input(1), pass.shapeOf(pass.input(0)))
        .with(pass.attributes())
        .output();
  }

  /** Returns the shape of what input 1 gathers from data of the given shape. */
  static Shape gatheredShape(Operands operands, Shape data) {
    Shape indices = operands.integer(1).shape();
    int axis = Arguments.axis(operands, data);
    return data.slice(0, axis).concat(indices).concat(data.slice(axis + 1, data.rank()));
  }

  /** Visits the runs that input 1 gathers from data of the given shape. */
  static void forEachRun(Invocation call, Shape data, Run run) {
    forEachRun(data, Arguments.axis(call, data), call.input(1), run);
  }

  static void forEachRun(Shape data, int axis, Tensor indices, Run run) {
    long dim = data.dim(axis);
    long blocks = data.size(0, axis);
    long length = data.size(axis + 1, data.rank());
    for (long block = 0; block < blocks; block++) {
      for (long i = 0; i < indices.size(); i++) {
        run.move(
            (block * dim + Arguments.position(indices, i, dim)) * length,
            (block * indices.size() + i) * length,
            length);
      }
    }
  }
}
