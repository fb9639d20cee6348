package io.benday.ops.random;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;

/** Draws {@code sample_size} classes for each row of unnormalised log-probabilities. */
@Component(service = OpDefinition.class)
public final class Multinomial extends RandomOp {
  @Override
  public OpId id() {
    return OpId.onnx("Multinomial").since(7);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long samples = sampleSize(operands);
    if (samples < 0) {
      throw operands.invalid("sample_size is negative: " + samples);
    }
    return List.of(TensorType.of(indexType(operands), PickClasses.rows(operands, 0), samples));
  }

  @Override
  public List<Value> draw(Expansion parts, Supplier<Value> key, boolean training) {
    Value logits = parts.input(0);
    Value rows = parts.apply("Gather", parts.shapeOf(logits), parts.longs(0));
    Value shape = parts.op("Concat", rows, parts.longs(sampleSize(parts))).with("axis", 0).output();
    Value classes = parts.op(PickClasses.ID, logits, uniform(parts, key.get(), shape)).output();
    return List.of(parts.cast(classes, indexType(parts)));
  }

  private static long sampleSize(Operands operands) {
    return operands.attributes().getInt("sample_size", 1);
  }

  private static DataType indexType(Operands operands) {
    DataType type =
        DataType.ofOnnxCode(operands.attributes().getInt("dtype", DataType.INT32.onnxCode()));
    if (type != DataType.INT32 && type != DataType.INT64) {
      throw operands.invalid("attribute 'dtype' must name int32 or int64, not " + type);
    }
    return type;
  }
}
