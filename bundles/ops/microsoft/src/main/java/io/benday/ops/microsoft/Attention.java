package io.benday.ops.microsoft;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Self-attention with its projections, as ONNX Runtime fuses it from BERT and GPT-2. The inputs are
 * x, weights, and optionally bias, mask_index, past, attention_bias and past_sequence_length.
 */
@Component(service = OpDefinition.class)
public final class Attention extends MicrosoftOp {
  private static final SelfAttention LAYER =
      new SelfAttention(/* mask= */ 3, /* past= */ 4, /* scoreBias= */ 5, /* pastLength= */ 6);

  public Attention() {
    super("Attention");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType type = operands.floating(0).dataType();
    operands.typed(1, type);
    return LAYER.infer(operands, type);
  }

  @Override
  public List<Value> decompose(Expansion parts) {
    Precision precision = Precision.of(parts);
    return LAYER.attend(precision, parts.apply("MatMul", precision.input(0), precision.input(1)));
  }
}
