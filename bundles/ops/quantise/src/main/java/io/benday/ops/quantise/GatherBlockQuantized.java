package io.benday.ops.quantise;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Gather from a table that is quantised in blocks, which dequantises only what it picks. A table of
 * uint8 holds packed codes along its last axis, whose zero point is by default their midpoint.
 */
@Component(service = OpDefinition.class)
public final class GatherBlockQuantized extends QuantisedOp implements PlainKernel {
  private static final int INDICES = 1;
  private static final int SCALES = 2;
  private static final int ZERO_POINTS = 3;

  @Override
  public OpId id() {
    return microsoft("GatherBlockQuantized");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    DataType codes = operands.dataType(0);
    if (codes != DataType.UINT8 && !(codes.isNarrow() && codes.isInteger())) {
      throw operands.invalid("the table must be of type int4, uint4 or uint8, but is " + codes);
    }
    Shape indices = operands.integer(INDICES).shape();
    return List.of(
        TensorType.inferring(
            operands.floating(SCALES).dataType(),
            () -> {
              Shape table = unpacked(operands);
              checkParameters(operands, table);
              int axis = gatherAxis(operands);
              return table
                  .slice(0, axis)
                  .concat(indices)
                  .concat(table.slice(axis + 1, table.rank()));
            }));
  }

  private static void checkParameters(Operands operands, Shape table) {
    int axis = blockAxis(operands);
    Shape scales = table.withDim(axis, Math.ceilDiv(table.dim(axis), blockSize(operands)));
    requireShape(operands, SCALES, "scales", scales);
    if (operands.has(ZERO_POINTS)) {
      operands.typed(ZERO_POINTS, operands.dataType(0));
      long packed = Math.ceilDiv(scales.dim(-1), perByte(operands));
      requireShape(operands, ZERO_POINTS, "zero points", scales.withDim(scales.rank() - 1, packed));
    }
  }

  private static void requireShape(Operands operands, int input, String what, Shape wanted) {
    if (!operands.shape(input).isCompatibleWith(wanted)) {
      throw operands.invalid(
          "the %s have shape %s, but the table needs %s"
              .formatted(what, operands.shape(input), wanted));
    }
  }

  private static int perByte(Operands operands) {
    return operands.dataType(0) == DataType.UINT8 ? Byte.SIZE / Codes.packedBits(operands) : 1;
  }

  private static Shape unpacked(Operands operands) {
    Shape stored = operands.shape(0);
    return stored.withDim(stored.axis(-1), stored.dim(-1) * perByte(operands));
  }

  private static int gatherAxis(Operands operands) {
    return operands.shape(0).axis(operands.attributes().getInt("gather_axis", 0));
  }

  private static int blockAxis(Operands operands) {
    return operands.shape(0).axis(operands.attributes().getInt("quantize_axis", 1));
  }

  private static long blockSize(Operands operands) {
    long size = operands.attributes().getInt("block_size", 128);
    if (size < 1) {
      throw operands.invalid("attribute 'block_size' must be positive, but is " + size);
    }
    return size;
  }

  @Override
  public void evaluate(Invocation call) {
    Shape shape = unpacked(call);
    int axis = gatherAxis(call);
    long length = shape.dim(axis);
    long inner = shape.size(axis + 1, shape.rank());
    long[] indices = call.input(INDICES).toLongArray();
    Table table = new Table(call, shape);
    Tensor y = call.output(0);
    long written = 0;
    for (long outer = 0; outer < shape.size(0, axis); outer++) {
      for (long index : indices) {
        call.checkCancelled();
        if (index < -length || index >= length) {
          throw new InvalidInputException(
              "index %d is out of range for axis %d of shape %s".formatted(index, axis, shape));
        }
        long start = (outer * length + Math.floorMod(index, length)) * inner;
        for (long i = 0; i < inner; i++) {
          y.setDouble(written++, table.real(start + i));
        }
      }
    }
  }

  /** Reads single elements where they lie, since the table may be far larger than the result. */
  private static final class Table {
    private final Tensor codes;
    private final Tensor scales;
    private final @Nullable Tensor zeros;
    private final int perByte;
    private final long length;
    private final long inner;
    private final long block;

    Table(Invocation call, Shape shape) {
      codes = call.input(0);
      scales = call.input(SCALES);
      zeros = call.has(ZERO_POINTS) ? call.input(ZERO_POINTS) : null;
      perByte = perByte(call);
      length = shape.dim(blockAxis(call));
      inner = shape.size(blockAxis(call) + 1, shape.rank());
      block = blockSize(call);
    }

    float real(long index) {
      long line = index / inner;
      long parameter =
          (line / length * Math.ceilDiv(length, block) + line % length / block) * inner
              + index % inner;
      return (code(codes, index) - zero(parameter)) * (float) scales.getDouble(parameter);
    }

    private int zero(long parameter) {
      if (zeros == null) {
        return codes.dataType() == DataType.UINT8 ? 1 << (Byte.SIZE / perByte - 1) : 0;
      }
      long row = scales.shape().dim(-1);
      return code(zeros, parameter / row * zeros.shape().dim(-1) * perByte + parameter % row);
    }

    private int code(Tensor tensor, long index) {
      int stored = (int) tensor.getLong(index / perByte);
      int bits = Byte.SIZE / perByte;
      return perByte == 1 ? stored : (stored >> (int) (index % perByte * bits)) & ((1 << bits) - 1);
    }
  }
}
