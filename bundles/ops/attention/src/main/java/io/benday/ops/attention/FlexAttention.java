package io.benday.ops.attention;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Scaled dot-product attention with two optional subgraphs: {@code score_mod} changes the scores
 * before the softmax, and {@code prob_mod} the weights after it. Both see [batch, query heads,
 * queries, keys]. The node folds as soon as shapes are known, so that the masks which the subgraphs
 * make from them become constants.
 */
@Component(service = OpDefinition.class)
public final class FlexAttention implements OpDefinition, Decomposable, Foldable {
  @Override
  public OpId id() {
    return new OpId("ai.onnx.preview", "FlexAttention", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    for (int input = 0; input <= Attention.VALUES; input++) {
      Inputs.dims(operands, input, "input " + input, Shape.ofRank(4));
    }
    softmaxType(operands);
    return List.of(operands.tensor(0).withShape(AttentionShapes.of(operands).result()));
  }

  private static DataType softmaxType(Operands operands) {
    long usual = Attention.workingType(operands).onnxCode();
    DataType type = DataType.ofOnnxCode(operands.attributes().getInt("softmax_precision", usual));
    if (!type.isFloating()) {
      throw operands.invalid("softmax_precision must be a floating-point type, but is " + type);
    }
    return type;
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return decompose(parts);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    AttentionShapes shapes = AttentionShapes.of(parts);
    Grouping groups = new Grouping(parts, shapes, Attention.workingType(parts));
    Value queries = groups.enter(parts.input(Attention.QUERIES));
    Value columns = groups.enter(parts.transpose(parts.input(Attention.KEYS), 0, 1, 3, 2));
    Value scores =
        parts.scale(parts.apply("MatMul", queries, columns), Attention.scale(parts, shapes));
    Value weights = parts.apply("Softmax", modified(groups, "score_mod", scores));
    Value values = groups.enter(parts.input(Attention.VALUES));
    Value mixed = parts.apply("MatMul", modified(groups, "prob_mod", weights), values);
    return List.of(groups.leave(mixed, shapes.result()));
  }

  private static Value modified(Grouping groups, String attribute, Value grouped) {
    Expansion parts = groups.parts();
    if (!parts.attributes().has(attribute)) {
      return grouped;
    }
    long[] dims = groups.shapes().scores().dims();
    Value given = Inputs.convert(parts, parts.reshape(grouped, dims), softmaxType(parts));
    List<Value> results = parts.inline(parts.attributes().getGraph(attribute), List.of(given));
    if (results.size() != 1 || !results.getFirst().type().isCompatibleWith(given.type())) {
      throw parts.invalid(
          "%s must give one %s, but gives %s"
              .formatted(attribute, given.type(), results.stream().map(Value::type).toList()));
    }
    // The result's type may be unknown until the subgraph's own shapes are folded.
    return parts.reshape(parts.cast(results.getFirst(), groups.working()), grouped.shape().dims());
  }
}
