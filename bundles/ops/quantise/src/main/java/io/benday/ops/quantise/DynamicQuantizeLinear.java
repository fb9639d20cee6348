package io.benday.ops.quantise;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Quantises to uint8, with a scale and zero point that just cover the data and zero. */
@Component(service = OpDefinition.class)
public final class DynamicQuantizeLinear extends QuantisedOp implements PlainKernel {
  private static final float STEPS = 255;

  @Override
  public OpId id() {
    return OpId.onnx("DynamicQuantizeLinear").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(
        operands.typed(0, DataType.FLOAT32).withDataType(DataType.UINT8),
        TensorType.of(DataType.FLOAT32),
        TensorType.of(DataType.UINT8));
  }

  @Override
  public void evaluate(Invocation call) {
    float[] x = call.input(0).toFloatArray();
    float least = 0;
    float most = 0;
    for (float value : x) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    // Any scale would do for data that is all zeros, but 0 would make NaNs of it.
    float scale = most == least ? 1 : (most - least) / STEPS;
    int zero = (int) Math.rint(Math.clamp(-least / scale, 0, STEPS));
    byte[] y = new byte[x.length];
    Quantiser.toBytes(x, y, 0, x.length, scale, zero, DataType.UINT8);
    List<Tensor> results =
        List.of(
            Tensor.wrap(call.tensor(0).withDataType(DataType.UINT8), MemorySegment.ofArray(y)),
            Tensor.scalar(DataType.FLOAT32, scale),
            Tensor.scalar(DataType.UINT8, zero));
    for (int index = 0; index < call.outputCount(); index++) {
      call.setOutput(index, results.get(index));
    }
  }
}
