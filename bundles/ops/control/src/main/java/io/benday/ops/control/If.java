package io.benday.ops.control;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Gives the results of {@code then_branch} or of {@code else_branch}. The condition must follow
 * from constants and shapes, as where an exporter guards a squeeze: the node then folds into one
 * branch, whose nodes are optimised and differentiated like any others.
 */
@Component(service = OpDefinition.class)
public final class If implements OpDefinition, Foldable, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("If").since(1);
  }

  private static Graph branch(Operands operands, boolean condition) {
    return operands.attributes().getGraph(condition ? "then_branch" : "else_branch");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    List<Graph.Output> first = branch(operands, /* condition= */ true).outputs();
    List<Graph.Output> second = branch(operands, /* condition= */ false).outputs();
    if (first.size() != second.size()) {
      throw operands.invalid(
          "one branch has %d outputs, and the other %d".formatted(first.size(), second.size()));
    }
    TensorType condition = operands.typed(0, DataType.BOOL);
    if (condition.isStatic() && condition.shape().size() != 1) {
      throw operands.invalid("the condition must have one element, but is " + condition);
    }
    return first.stream().map(If::withoutShape).toList();
  }

  /** The branches may differ in shape, but not in element type. */
  private static ValueType withoutShape(Graph.Output output) {
    return output.declaredType() instanceof TensorType type
        ? type.withShape(Shape.UNRANKED)
        : ValueType.unknown();
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return Inlining.of(parts, branch(parts, parts.known(0).getBoolean(0)));
  }

  @Override
  public void evaluate(Invocation call) {
    throw new UnsupportedModelException(
        "only a condition that constant folding can settle is supported; export the model without"
            + " branches on its data");
  }
}
