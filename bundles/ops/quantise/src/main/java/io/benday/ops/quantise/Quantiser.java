package io.benday.ops.quantise;

import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** y = saturate(round(x / scale) + zero point), where ties round to even. */
abstract class Quantiser extends QuantisedOp implements PlainKernel {
  /** A small float plus this has no fraction left, and its lowest bits are the rounded number. */
  private static final float ROUNDER = 0x1.8p23f;

  /** From this opset on, the division is as precise as the scale's type and no more. */
  private static final int PRECISION_OPSET = 23;

  @Override
  public final List<ValueType> infer(Operands operands) {
    if (operands.dataType(0) != DataType.INT32) {
      operands.floating(0);
    }
    if (operands.dataType(1) != DataType.INT32 && operands.dataType(1) != DataType.FLOAT8E8M0) {
      operands.floating(1);
    }
    precision(operands);
    Granularity.check(operands);
    return List.of(operands.tensor(0).withDataType(target(operands)));
  }

  private static DataType target(Operands operands) {
    long stated = operands.attributes().getInt("output_dtype", 0);
    DataType target =
        stated != 0
            ? DataType.ofOnnxCode(stated)
            : operands.has(2) ? operands.dataType(2) : DataType.UINT8;
    if (operands.has(2)) {
      operands.typed(2, target);
    }
    boolean isCode = target.isInteger() ? target.bitSize() <= Short.SIZE : target.isNarrow();
    if (!isCode || target == DataType.FLOAT8E8M0) {
      throw operands.invalid("cannot quantise to " + target);
    }
    return target;
  }

  private static DataType precision(Operands operands) {
    long stated = operands.attributes().getInt("precision", 0);
    if (stated != 0) {
      DataType precision = DataType.ofOnnxCode(stated);
      if (!precision.isFloating() || precision.isNarrow()) {
        throw operands.invalid(
            "attribute 'precision' must be a type to divide in, but is " + precision);
      }
      return precision;
    }
    DataType scale = operands.dataType(1);
    return switch (scale) {
      case INT32, FLOAT64 -> DataType.FLOAT64;
      case FLOAT16, BFLOAT16 -> operands.opset() < PRECISION_OPSET ? DataType.FLOAT32 : scale;
      default -> DataType.FLOAT32;
    };
  }

  @Override
  public final void evaluate(Invocation call) {
    if (precision(call) == DataType.FLOAT32 && Codes.areBytes(target(call))) {
      quantiseToBytes(call);
    } else {
      quantiseEach(call);
    }
  }

  private static void quantiseToBytes(Invocation call) {
    DataType target = target(call);
    float[] x = call.input(0).toFloatArray();
    float[] scales = call.input(1).toFloatArray();
    float[] zeros = Granularity.zeroPoints(call);
    byte[] y = new byte[x.length];
    Granularity.of(call)
        .forEachRun(
            call,
            (start, end, parameter, step) -> {
              int together = step == 0 ? end - start : 1;
              for (int i = start, p = parameter; i < end; i += together, p++) {
                toBytes(x, y, i, i + together, scales[p], (int) zeros[p], target);
              }
            });
    call.setOutput(0, Tensor.wrap(call.tensor(0).withDataType(target), MemorySegment.ofArray(y)));
  }

  /** Quantises a run of floats that share a scale. A NaN becomes the zero point. */
  static void toBytes(
      float[] x, byte[] y, int start, int end, float scale, int zero, DataType target) {
    float lowest = (float) target.lowest() - zero;
    float largest = (float) target.largest() - zero;
    for (int i = start; i < end; i++) {
      float steps = Math.min(Math.max(x[i] / scale, lowest), largest);
      y[i] = (byte) (Float.floatToRawIntBits(steps + ROUNDER) + zero);
    }
  }

  private static void quantiseEach(Invocation call) {
    DataType precision = precision(call);
    Tensor x = call.input(0).cast(precision);
    Tensor scales = call.input(1).cast(precision);
    float[] zeros = Granularity.zeroPoints(call);
    Tensor y = call.output(0);
    DataType target = y.dataType();
    boolean saturates = target.isInteger() || call.attributes().getFlag("saturate", true);
    Tensor quotient = Tensor.scalar(precision, 0);
    Granularity.of(call)
        .forEachRun(
            call,
            (start, end, parameter, step) -> {
              for (int i = start, p = parameter; i < end; i++, p += step) {
                quotient.setDouble(0, x.getDouble(i) / scales.getDouble(p));
                double steps = quotient.getDouble(0);
                double code = (target.isInteger() ? Math.rint(steps) : steps) + zeros[p];
                y.setDouble(
                    i, saturates ? Math.clamp(code, target.lowest(), target.largest()) : code);
              }
            });
  }
}
