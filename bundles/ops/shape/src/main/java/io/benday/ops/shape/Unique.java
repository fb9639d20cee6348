package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/**
 * The distinct slices along {@code axis} or, with no axis, the distinct elements: in rising order,
 * or in that of their first appearance if {@code sorted} is 0. Optional outputs tell where each
 * first appears, which of them each of the input's is, and how often each appears.
 */
@Component(service = OpDefinition.class)
public final class Unique implements OpDefinition, PlainKernel, Differentiable {
  @Override
  public OpId id() {
    return OpId.onnx("Unique").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.dataType(0);
    TensorType list = TensorType.of(DataType.INT64, Shape.UNKNOWN);
    if (!operands.shape(0).isRanked()) {
      Shape shape = hasAxis(operands) ? Shape.UNRANKED : list.shape();
      return List.of(new TensorType(type, shape), list, list, list);
    }
    Shape shape = comparedShape(operands);
    int axis = Arguments.axis(operands, shape);
    TensorType inverse = TensorType.of(DataType.INT64, shape.dimOrUnknown(axis));
    return List.of(new TensorType(type, shape.withDim(axis, Shape.UNKNOWN)), list, inverse, list);
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor x = call.input(0).reshape(comparedShape(call));
    int axis = Arguments.axis(call, x.shape());
    List<List<Integer>> groups = equalSlices(call, x, axis);
    Tensor y = Tensor.zeros(x.type().withShape(x.shape().withDim(axis, groups.size())));
    long[] firsts = groups.stream().mapToLong(List::getFirst).toArray();
    long[] counts = groups.stream().mapToLong(List::size).toArray();
    long[] inverse = new long[Math.toIntExact(x.shape().dim(axis))];
    for (int group = 0; group < firsts.length; group++) {
      for (int position : groups.get(group)) {
        inverse[position] = group;
      }
    }
    Gather.forEachRun(
        x.shape(), axis, Tensor.of(firsts), (from, to, length) -> y.copyFrom(to, x, from, length));
    List<Tensor> results = List.of(y, Tensor.of(firsts), Tensor.of(inverse), Tensor.of(counts));
    for (int output = 0; output < call.outputCount(); output++) {
      call.setOutput(output, results.get(output));
    }
  }

  /** Returns the rising positions of each distinct slice, in the order of the output. */
  private static List<List<Integer>> equalSlices(Invocation call, Tensor x, int axis) {
    SortedMap<Integer, List<Integer>> byContent = new TreeMap<>(new SliceOrder(x, axis));
    int dim = Math.toIntExact(x.shape().dim(axis));
    for (int position = 0; position < dim; position++) {
      call.checkCancelled();
      byContent.computeIfAbsent(position, _ -> new ArrayList<>()).add(position);
    }
    List<List<Integer>> groups = new ArrayList<>(byContent.values());
    if (!call.attributes().getFlag("sorted", true)) {
      groups.sort(Comparator.comparing(List::getFirst));
    }
    return groups;
  }

  /** The output is gathered from the first appearances, which thus get all of its gradient. */
  @Override
  public void differentiate(Backward pass) {
    Value x = pass.input(0);
    Value firsts =
        pass.outputCount() > 1
            ? pass.output(1)
            : pass.op(id(), x).with(pass.attributes()).outputs(2).get(1);
    Value shape = hasAxis(pass) ? pass.shapeOf(x) : pass.reshape(pass.apply("Size", x), 1);
    Value dx =
        pass.op(GatherGrad.ID, pass.outputGradient(0), firsts, shape)
            .with(pass.attributes().without("sorted"))
            .output();
    pass.contribute(0, pass.reshapeLike(dx, x));
  }

  private static Shape comparedShape(Operands operands) {
    Shape input = operands.shape(0);
    return hasAxis(operands) ? input : Shape.of(Dims.product(input.dimsOrUnknown()));
  }

  private static boolean hasAxis(Operands operands) {
    return operands.attributes().has("axis");
  }
}
