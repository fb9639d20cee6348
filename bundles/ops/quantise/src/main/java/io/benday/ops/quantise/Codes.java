package io.benday.ops.quantise;

import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;

/** The small integers that stand for real numbers, and their zero points. */
final class Codes {
  private Codes() {}

  /** Returns an input's type, after checking that it is int8 or uint8. */
  static DataType byteType(Operands operands, int input) {
    DataType type = operands.dataType(input);
    if (type != DataType.INT8 && type != DataType.UINT8) {
      throw operands.invalid(
          "input %d ('%s') must be of type int8 or uint8, but is %s"
              .formatted(input, operands.node().input(input).name(), operands.type(input)));
    }
    return type;
  }

  /** Checks an input of bytes, and that its optional zero point is of the same type. */
  static DataType byteType(Operands operands, int input, int zeroPoint) {
    DataType type = byteType(operands, input);
    if (operands.has(zeroPoint)) {
      operands.typed(zeroPoint, type);
    }
    return type;
  }

  /** Returns whether a tensor's elements are integers that each take one byte in memory. */
  static boolean areBytes(DataType type) {
    return type.isInteger() && type.byteSize() == 1;
  }

  /** Returns what to {@code &} a byte with, to get the value of an element of this type. */
  static int mask(DataType type) {
    return type.isUnsigned() ? 0xff : -1;
  }

  /** Returns a copy of a tensor's memory. */
  static byte[] bytes(Tensor tensor) {
    byte[] copy = new byte[Math.toIntExact(tensor.bytes().byteSize())];
    MemorySegment.ofArray(copy).copyFrom(tensor.bytes());
    return copy;
  }

  /** Returns field {@code index} of a run of bytes that packs them from the lowest bits up. */
  static int field(byte[] packed, int start, int index, int bits) {
    int bit = index * bits;
    return (packed[start + (bit >>> 3)] >> (bit & 7)) & ((1 << bits) - 1);
  }

  /** Returns the attribute {@code bits} of an op that packs its codes into bytes. */
  static int packedBits(Operands operands) {
    long bits = operands.attributes().getInt("bits", 4);
    if (bits != 2 && bits != 4 && bits != 8) {
      throw operands.invalid("attribute 'bits' must be 2, 4 or 8, but is " + bits);
    }
    return (int) bits;
  }
}
