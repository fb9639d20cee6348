package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * LSTM with 8-bit weights, which lie transposed. The whole input is quantised at once, and the
 * hidden state afresh at each step, so that all products are exact integer sums.
 */
@Component(service = OpDefinition.class)
public final class DynamicQuantizeLstm extends QuantisedOp implements Decomposable {
  @Override
  public OpId id() {
    return microsoft("DynamicQuantizeLSTM");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape given = operands.typed(0, DataType.FLOAT32).shape();
    Shape x = given.isRanked() ? given : Shape.ofRank(3);
    long directions = LstmDirection.count(operands);
    long hidden = operands.attributes().getInt("hidden_size");
    if (x.rank() != 3
        || hidden < 1
        || !operands.shape(1).isCompatibleWith(Shape.of(directions, x.dimOrUnknown(2), 4 * hidden))
        || !operands.shape(2).isCompatibleWith(Shape.of(directions, hidden, 4 * hidden))) {
      throw operands.invalid(
          "W of shape %s and R of shape %s do not fit an input of shape %s with hidden_size=%d"
              .formatted(operands.shape(1), operands.shape(2), x, hidden));
    }
    Codes.byteType(operands, 1, LstmDirection.W_SCALE + 1);
    Codes.byteType(operands, 2, LstmDirection.R_SCALE + 1);
    TensorType last = TensorType.of(DataType.FLOAT32, directions, x.dimOrUnknown(1), hidden);
    return List.of(last.withShape(x.slice(0, 1).concat(last.shape())), last, last);
  }

  @Override
  public List<Value> decompose(Expansion node) {
    List<List<Value>> directions = new ArrayList<>();
    for (int direction = 0; direction < LstmDirection.count(node); direction++) {
      directions.add(new LstmDirection(node, direction).unroll());
    }
    return IntStream.range(0, 3)
        .mapToObj(
            output ->
                LstmDirection.stack(
                    node,
                    directions.stream().map(all -> all.get(output)).toList(),
                    output == 0 ? 1 : 0))
        .toList();
  }
}
