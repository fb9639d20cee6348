package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Joins the elements along {@code axis}, which is a new one if {@code new_axis} is set. */
@Component(service = OpDefinition.class)
public final class ConcatFromSequence implements OpDefinition, PlainKernel, Foldable {

  @Override
  public OpId id() {
    return OpId.onnx("ConcatFromSequence").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long axis = operands.attributes().getInt("axis");
    if (!(Sequences.elementType(operands) instanceof TensorType element)) {
      return List.of(ValueType.unknown());
    }
    return List.of(
        TensorType.inferring(
            element.dataType(),
            () -> {
              Shape part = partShape(operands, element.shape());
              return part.withDim(part.axis(axis), Shape.UNKNOWN);
            }));
  }

  private static boolean stacks(Operands operands) {
    return operands.attributes().getFlag("new_axis", false);
  }

  /** Returns the shape that an element has within the result. */
  private static Shape partShape(Operands operands, Shape element) {
    if (!stacks(operands)) {
      return element;
    }
    int axis = Shape.ofRank(element.rank() + 1).axis(operands.attributes().getInt("axis"));
    return element.slice(0, axis).concat(Shape.of(1)).concat(element.slice(axis, element.rank()));
  }

  @Override
  public void evaluate(Invocation call) {
    List<Tensor> parts =
        Sequences.elements(call).stream()
            .map(Tensor.class::cast)
            .map(element -> element.reshape(partShape(call, element.shape())))
            .toList();
    if (parts.isEmpty()) {
      throw call.invalid("the sequence is empty, so the result has no shape");
    }
    Shape first = parts.getFirst().shape();
    int axis = first.axis(call.attributes().getInt("axis"));
    long length = 0;
    for (Tensor part : parts) {
      if (!part.shape().isCompatibleWith(first.withDim(axis, Shape.UNKNOWN))) {
        throw call.invalid(
            "shapes %s and %s cannot be joined along axis %d".formatted(first, part.shape(), axis));
      }
      length += part.shape().dim(axis);
    }
    Tensor whole = Tensor.zeros(parts.getFirst().type().withShape(first.withDim(axis, length)));
    long start = 0;
    for (Tensor part : parts) {
      long size = part.shape().dim(axis);
      ElementMap.dense(whole.shape()).slice(axis, start, size, 1).scatter(part, whole);
      start += size;
    }
    call.setOutput(0, whole);
  }

  @Override
  public List<Value> fold(Expansion parts) {
    long axis = parts.attributes().getInt("axis");
    List<Value> elements =
        Sequences.knownElements(parts).stream()
            .map(
                element ->
                    stacks(parts) ? parts.apply("Unsqueeze", element, parts.longs(axis)) : element)
            .toList();
    return elements.isEmpty()
        ? List.of()
        : parts.op(OpId.onnx("Concat"), elements).with("axis", axis).outputs(1);
  }
}
