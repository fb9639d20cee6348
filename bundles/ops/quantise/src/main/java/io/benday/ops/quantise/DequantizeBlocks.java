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
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Unpacks the weights of a {@link MatMulNBits} into a float32 matrix of {@code N} rows of {@code
 * K}. It takes that op's attributes, and its codes, scales, zero points and block indices.
 */
@Component(service = OpDefinition.class)
public final class DequantizeBlocks extends QuantisedOp implements PlainKernel {
  static final OpId ID = OpId.benday("DequantizeBlocks");

  private static final int SCALES = 1;
  private static final int ZERO_POINTS = 2;
  private static final int BLOCK_INDICES = 3;

  /** Each row's codes, and its packed zero points, are padded to whole blocks and whole bytes. */
  private record Layout(int rows, int length, int block, int bits) {
    static Layout of(Operands operands) {
      return new Layout(
          positive(operands, "N"),
          positive(operands, "K"),
          positive(operands, "block_size"),
          Codes.packedBits(operands));
    }

    private static int positive(Operands operands, String name) {
      long value = operands.attributes().getInt(name);
      if (value < 1 || value > Integer.MAX_VALUE / Byte.SIZE) {
        throw operands.invalid("attribute '%s' is out of range: %d".formatted(name, value));
      }
      return (int) value;
    }

    int blocks() {
      return Math.ceilDiv(length, block);
    }

    int rowBytes() {
      return blocks() * (block * bits / Byte.SIZE);
    }

    int rowZeroBytes() {
      return Math.ceilDiv(blocks() * bits, Byte.SIZE);
    }
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Layout layout = Layout.of(operands);
    if (layout.block * layout.bits % Byte.SIZE != 0) {
      throw operands.invalid("a block must fill whole bytes, but block_size is " + layout.block);
    }
    long rows = layout.rows;
    requireSize(operands, operands.typed(0, DataType.UINT8), "weights", rows * layout.rowBytes());
    requireSize(operands, operands.floating(SCALES), "scales", rows * layout.blocks());
    if (operands.has(ZERO_POINTS)) {
      boolean packed = operands.dataType(ZERO_POINTS) == DataType.UINT8;
      requireSize(
          operands,
          packed ? operands.tensor(ZERO_POINTS) : operands.floating(ZERO_POINTS),
          "zero points",
          rows * (packed ? layout.rowZeroBytes() : layout.blocks()));
    }
    return List.of(TensorType.of(DataType.FLOAT32, rows, layout.length));
  }

  private static void requireSize(Operands operands, TensorType type, String what, long size) {
    if (type.isStatic() && type.shape().size() != size) {
      throw operands.invalid(
          "the %s are %s, but N, K, bits and block_size call for %d elements"
              .formatted(what, type, size));
    }
  }

  @Override
  public void evaluate(Invocation call) {
    Layout layout = Layout.of(call);
    byte[] codes = Codes.bytes(call.input(0));
    float[] scales = call.input(SCALES).toFloatArray();
    float[] zeros = zeroPoints(call, layout);
    int[] blockOf = blockIndices(call, layout);
    float[] y = new float[Math.toIntExact((long) layout.rows * layout.length)];
    for (int row = 0; row < layout.rows; row++) {
      call.checkCancelled();
      int firstByte = row * layout.rowBytes();
      int firstBlock = row * layout.blocks();
      int first = row * layout.length;
      for (int k = 0; k < blockOf.length; k++) {
        int block = firstBlock + blockOf[k];
        y[first + k] =
            (Codes.field(codes, firstByte, k, layout.bits) - zeros[block]) * scales[block];
      }
    }
    call.setOutput(0, Tensor.of(y, layout.rows, layout.length));
  }

  private static float[] zeroPoints(Invocation call, Layout layout) {
    if (call.has(ZERO_POINTS) && call.dataType(ZERO_POINTS).isFloating()) {
      return call.input(ZERO_POINTS).toFloatArray();
    }
    int blocks = layout.blocks();
    float[] zeros = new float[layout.rows * blocks];
    if (call.has(ZERO_POINTS)) {
      byte[] packed = Codes.bytes(call.input(ZERO_POINTS));
      for (int i = 0; i < zeros.length; i++) {
        zeros[i] = Codes.field(packed, i / blocks * layout.rowZeroBytes(), i % blocks, layout.bits);
      }
    } else {
      Arrays.fill(zeros, 1 << (layout.bits - 1));
    }
    return zeros;
  }

  /** Returns the block of each element of a row. Models that reorder their inputs list them. */
  private static int[] blockIndices(Invocation call, Layout layout) {
    int[] blockOf = new int[layout.length];
    if (!call.has(BLOCK_INDICES)) {
      Arrays.setAll(blockOf, k -> k / layout.block);
      return blockOf;
    }
    call.integer(BLOCK_INDICES);
    long[] listed = call.input(BLOCK_INDICES).toLongArray();
    for (int k = 0; k < blockOf.length; k++) {
      if (k >= listed.length || listed[k] < 0 || listed[k] >= layout.blocks()) {
        throw call.invalid(
            "g_idx must hold %d indices below %d, and fails to at %d"
                .formatted(blockOf.length, layout.blocks(), k));
      }
      blockOf[k] = (int) listed[k];
    }
    return blockOf;
  }
}
