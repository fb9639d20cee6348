package io.benday.ops.recurrent;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Long short-term memory. Its states are the hidden state and the memory, and its weights lie in
 * the order input gate, output gate, forget gate, candidate.
 */
@Component(service = OpDefinition.class)
public final class Lstm extends Recurrence {
  private static final int PEEPHOLES = 7;

  private static final int INPUT = 0;
  private static final int OUTPUT = 1;
  private static final int FORGET = 2;
  private static final int CANDIDATE = 3;

  public Lstm() {
    super(/* gates= */ 4, /* states= */ 2, "Sigmoid", "Tanh", "Tanh");
  }

  @Override
  public OpId id() {
    return OpId.onnx("LSTM").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    List<ValueType> types = super.infer(operands);
    Sizes sizes = Sizes.of(operands);
    Shape peepholes = Shape.of(sizes.directions(), sizes.hiddenTimes(3));
    allow(operands, PEEPHOLES, "P", operands.dataType(X), peepholes);
    return types;
  }

  @Override
  Cell cell(Layer layer) {
    List<Value> peepholes =
        layer.parts().has(PEEPHOLES) ? layer.split(layer.share(PEEPHOLES), 3) : List.of();
    return new MemoryCell(layer, layer.share(RECURRENT_WEIGHTS), layer.summedBias(), peepholes);
  }

  private record MemoryCell(
      Layer layer, Value weights, @Nullable Value projectionBias, List<Value> peepholes)
      implements Cell {
    @Override
    public List<Value> step(Value projected, List<Value> states) {
      Expansion parts = layer.parts();
      Value memory = states.get(1);
      List<Value> sums = layer.split(layer.project(states.get(0), weights, projected), 4);
      Value input = gate(INPUT, sums, memory);
      Value forget =
          parts.attributes().getFlag("input_forget", false)
              ? parts.sub(parts.scalarLike(input, 1), input)
              : gate(FORGET, sums, memory);
      Value candidate = layer.gate(1, sums.get(CANDIDATE));
      Value nextMemory = parts.add(parts.mul(forget, memory), parts.mul(input, candidate));
      Value hidden = parts.mul(gate(OUTPUT, sums, nextMemory), layer.activate(2, nextMemory));
      return List.of(hidden, nextMemory);
    }

    /** A peephole lets a gate see the memory. */
    private Value gate(int gate, List<Value> sums, Value memory) {
      Expansion parts = layer.parts();
      Value sum = sums.get(gate);
      return layer.gate(
          0, peepholes.isEmpty() ? sum : parts.add(sum, parts.mul(peepholes.get(gate), memory)));
    }
  }
}
