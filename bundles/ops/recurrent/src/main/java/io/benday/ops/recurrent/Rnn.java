package io.benday.ops.recurrent;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.OpDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The plain recurrent layer: h = f(x W + h R + b). */
@Component(service = OpDefinition.class)
public final class Rnn extends Recurrence {
  public Rnn() {
    super(/* gates= */ 1, /* states= */ 1, "Tanh");
  }

  @Override
  public OpId id() {
    return OpId.onnx("RNN").since(1);
  }

  @Override
  Cell cell(Layer layer) {
    return new PlainCell(layer, layer.share(RECURRENT_WEIGHTS), layer.summedBias());
  }

  private record PlainCell(Layer layer, Value weights, @Nullable Value projectionBias)
      implements Cell {
    @Override
    public List<Value> step(Value projected, List<Value> states) {
      return List.of(layer.gate(0, layer.project(states.getFirst(), weights, projected)));
    }
  }
}
