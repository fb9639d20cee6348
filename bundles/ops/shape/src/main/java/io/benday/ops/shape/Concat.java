package io.benday.ops.shape;

import io.benday.error.InvalidModelException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Joins its inputs along an axis. They agree in all other dimensions. */
@Component(service = OpDefinition.class)
public final class Concat implements OpDefinition, PlainKernel, Differentiable, Assembly {
  @Override
  public OpId id() {
    return OpId.onnx("Concat").since(4);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.dataType(0);
    List<Shape> shapes =
        IntStream.range(0, operands.inputCount())
            .mapToObj(input -> operands.typed(input, type).shape())
            .toList();
    Shape joined =
        shapes.stream()
            .filter(Shape::isRanked)
            .findFirst()
            .map(ranked -> join(shapes, ranked.rank(), axis(operands, ranked)))
            .orElse(Shape.UNRANKED);
    return List.of(new TensorType(type, joined));
  }

  @Override
  public List<ElementMap> placements(Operands operands) {
    int axis = axis(operands, operands.shape(0));
    long[] sizes =
        IntStream.range(0, operands.inputCount())
            .mapToLong(input -> operands.shape(input).dim(axis))
            .toArray();
    ElementMap whole =
        ElementMap.dense(operands.shape(0).withDim(axis, LongStream.of(sizes).sum()));
    List<ElementMap> placements = new ArrayList<>();
    long start = 0;
    for (long size : sizes) {
      placements.add(whole.slice(axis, start, size, 1));
      start += size;
    }
    return placements;
  }

  @Override
  public void evaluate(Invocation call) {
    List<ElementMap> placements = placements(call);
    for (int input = 0; input < placements.size(); input++) {
      placements.get(input).scatter(call.input(input), call.output(0));
    }
  }

  @Override
  public void differentiate(Backward pass) {
    long axis = pass.attributes().getInt("axis");
    List<Value> parts =
        pass.op("Split", pass.outputGradient(0), sizes(pass, axis))
            .with("axis", axis)
            .outputs(pass.inputCount());
    for (int input = 0; input < parts.size(); input++) {
      if (pass.needs(input)) {
        pass.contribute(input, parts.get(input));
      }
    }
  }

  /** Returns the inputs' sizes along the axis: a constant, where they are known already. */
  private static Value sizes(Backward pass, long axis) {
    List<Value> inputs = pass.node().reads();
    if (!pass.node().isDynamic()) {
      return pass.longs(
          inputs.stream().mapToLong(input -> input.shape().dim((int) axis)).toArray());
    }
    List<Value> sizes =
        inputs.stream()
            .map(input -> pass.apply("Gather", pass.shapeOf(input), pass.longs(axis)))
            .toList();
    return pass.op(OpId.onnx("Concat"), sizes).with("axis", 0).output();
  }

  private static int axis(Operands operands, Shape shape) {
    return shape.axis(operands.attributes().getInt("axis"));
  }

  private static Shape join(List<Shape> shapes, int rank, int axis) {
    long[] dims = Shape.ofRank(rank).dimsOrUnknown();
    long total = 0;
    for (Shape given : shapes) {
      Shape shape = Dims.orRank(given, rank);
      if (shape.rank() != rank
          || !shape.withDim(axis, Shape.UNKNOWN).isCompatibleWith(Shape.of(dims))) {
        throw new InvalidModelException(
            "shapes " + shapes + " cannot be joined along axis " + axis);
      }
      for (int other = 0; other < rank; other++) {
        if (other != axis && dims[other] == Shape.UNKNOWN) {
          dims[other] = shape.dimOrUnknown(other);
        }
      }
      total = Dims.sum(total, shape.dimOrUnknown(axis));
    }
    dims[axis] = total;
    return Shape.of(dims);
  }
}
