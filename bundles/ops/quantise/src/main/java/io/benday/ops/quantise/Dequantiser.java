package io.benday.ops.quantise;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;

/** y = (x - zero point) * scale. */
abstract class Dequantiser extends QuantisedOp implements PlainKernel {
  @Override
  public final List<ValueType> infer(Operands operands) {
    DataType codes = operands.dataType(0);
    if (!codes.isNarrow() && !(codes.isInteger() && codes.bitSize() <= Integer.SIZE)) {
      throw operands.invalid("cannot dequantise " + codes);
    }
    if (operands.dataType(1) != DataType.FLOAT8E8M0) {
      operands.floating(1);
    }
    if (operands.has(2)) {
      operands.typed(2, codes);
    }
    Granularity.check(operands);
    return List.of(operands.tensor(0).withDataType(target(operands)));
  }

  private static DataType target(Operands operands) {
    long stated = operands.attributes().getInt("output_dtype", 0);
    DataType target = stated == 0 ? operands.dataType(1) : DataType.ofOnnxCode(stated);
    if (!target.isFloating() || target.isNarrow()) {
      throw operands.invalid(
          "cannot dequantise to " + target + "; set 'output_dtype' to a float of 16 or 32 bits");
    }
    return target;
  }

  @Override
  public final void evaluate(Invocation call) {
    float[] y = call.input(0).toFloatArray();
    float[] scales = call.input(1).toFloatArray();
    float[] zeros = Granularity.zeroPoints(call);
    Granularity.of(call)
        .forEachRun(
            call,
            (start, end, parameter, step) -> {
              int together = step == 0 ? end - start : 1;
              for (int i = start, p = parameter; i < end; i += together, p++) {
                rescale(y, i, i + together, zeros[p], scales[p]);
              }
            });
    call.setOutput(0, Tensor.of(y).reshape(call.shape(0)).cast(target(call)));
  }

  private static void rescale(float[] y, int start, int end, float zero, float scale) {
    for (int i = start; i < end; i++) {
      y[i] = (y[i] - zero) * scale;
    }
  }
}
