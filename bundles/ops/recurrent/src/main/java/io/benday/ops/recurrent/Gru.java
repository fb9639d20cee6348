package io.benday.ops.recurrent;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The gated recurrent unit. Its weights lie in the order update gate, reset gate, candidate. */
@Component(service = OpDefinition.class)
public final class Gru extends Recurrence {
  private static final int UPDATE = 0;
  private static final int RESET = 1;
  private static final int CANDIDATE = 2;

  public Gru() {
    super(/* gates= */ 3, /* states= */ 1, "Sigmoid", "Tanh");
  }

  @Override
  public OpId id() {
    return OpId.onnx("GRU").since(1);
  }

  @Override
  Cell cell(Layer layer) {
    Expansion parts = layer.parts();
    Value weights = layer.share(RECURRENT_WEIGHTS);
    if (!parts.attributes().getFlag("linear_before_reset", false)) {
      long hidden = Sizes.of(parts).hidden();
      List<Value> cut = parts.op("Split", weights, parts.longs(2 * hidden, hidden)).outputs(2);
      return new ResetsState(layer, cut.get(0), cut.get(1), layer.summedBias());
    }
    if (!parts.has(BIAS)) {
      return new ResetsProduct(layer, weights, null, null);
    }
    List<Value> biases = layer.split(layer.share(BIAS), 2);
    return new ResetsProduct(layer, weights, biases.get(0), biases.get(1));
  }

  /** ONNX's default: the reset gate scales the state, before the candidate's weights meet it. */
  private record ResetsState(
      Layer layer, Value gateWeights, Value candidateWeights, @Nullable Value projectionBias)
      implements Cell {
    @Override
    public List<Value> step(Value projected, List<Value> states) {
      Value hidden = states.getFirst();
      List<Value> fromInput = layer.split(projected, 3);
      List<Value> fromState = layer.split(layer.project(hidden, gateWeights, null), 2);
      Value kept = layer.parts().mul(gate(layer, RESET, fromInput, fromState), hidden);
      Value sum = layer.project(kept, candidateWeights, fromInput.get(CANDIDATE));
      return blend(layer, gate(layer, UPDATE, fromInput, fromState), hidden, sum);
    }
  }

  /** PyTorch's form: the reset gate scales the product, so one product serves all three gates. */
  private record ResetsProduct(
      Layer layer, Value weights, @Nullable Value projectionBias, @Nullable Value stateBias)
      implements Cell {
    @Override
    public List<Value> step(Value projected, List<Value> states) {
      Expansion parts = layer.parts();
      Value hidden = states.getFirst();
      List<Value> fromInput = layer.split(projected, 3);
      List<Value> fromState = layer.split(layer.project(hidden, weights, stateBias), 3);
      Value kept = parts.mul(gate(layer, RESET, fromInput, fromState), fromState.get(CANDIDATE));
      Value sum = parts.add(fromInput.get(CANDIDATE), kept);
      return blend(layer, gate(layer, UPDATE, fromInput, fromState), hidden, sum);
    }
  }

  private static Value gate(Layer layer, int gate, List<Value> fromInput, List<Value> fromState) {
    return layer.gate(0, layer.parts().add(fromInput.get(gate), fromState.get(gate)));
  }

  /** Emits (1 - update) * candidate + update * hidden. */
  private static List<Value> blend(Layer layer, Value update, Value hidden, Value candidateSum) {
    Expansion parts = layer.parts();
    Value candidate = layer.gate(1, candidateSum);
    return List.of(parts.add(candidate, parts.mul(update, parts.sub(hidden, candidate))));
  }
}
