package io.benday.tensor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** How each element type is encoded in memory. Data in a mapped file need not be aligned. */
final class Elements {
  private static final double TWO_TO_63 = 0x1p63;

  private Elements() {}

  static MemorySegment allocate(DataType type, int size) {
    return switch (type) {
      case FLOAT32 -> MemorySegment.ofArray(new float[size]);
      case FLOAT64 -> MemorySegment.ofArray(new double[size]);
      case INT64, UINT64 -> MemorySegment.ofArray(new long[size]);
      case INT32, UINT32 -> MemorySegment.ofArray(new int[size]);
      case FLOAT16, BFLOAT16, INT16, UINT16 -> MemorySegment.ofArray(new short[size]);
      case STRING -> throw notNumbers();
      default -> MemorySegment.ofArray(new byte[size]);
    };
  }

  static double getDouble(DataType type, MemorySegment bytes, long index) {
    return switch (type) {
      case FLOAT32 -> bytes.getAtIndex(JAVA_FLOAT_UNALIGNED, index);
      case FLOAT64 -> bytes.getAtIndex(JAVA_DOUBLE_UNALIGNED, index);
      case FLOAT16 -> Float.float16ToFloat(bytes.getAtIndex(JAVA_SHORT_UNALIGNED, index));
      case BFLOAT16 -> Float.intBitsToFloat(bytes.getAtIndex(JAVA_SHORT_UNALIGNED, index) << 16);
      case FLOAT8E4M3FN, FLOAT8E4M3FNUZ, FLOAT8E5M2, FLOAT8E5M2FNUZ, FLOAT8E8M0, FLOAT4E2M1 ->
          MiniFloat.of(type).decode(bytes.get(JAVA_BYTE, index));
      case UINT64 -> unsignedToDouble(getLong(type, bytes, index));
      default -> (double) getLong(type, bytes, index);
    };
  }

  static long getLong(DataType type, MemorySegment bytes, long index) {
    return switch (type) {
      case INT64, UINT64 -> bytes.getAtIndex(JAVA_LONG_UNALIGNED, index);
      case INT32 -> bytes.getAtIndex(JAVA_INT_UNALIGNED, index);
      case UINT32 -> Integer.toUnsignedLong(bytes.getAtIndex(JAVA_INT_UNALIGNED, index));
      case INT16 -> bytes.getAtIndex(JAVA_SHORT_UNALIGNED, index);
      case UINT16 -> Short.toUnsignedLong(bytes.getAtIndex(JAVA_SHORT_UNALIGNED, index));
      case INT8 -> bytes.get(JAVA_BYTE, index);
      case UINT8 -> Byte.toUnsignedLong(bytes.get(JAVA_BYTE, index));
      case BOOL -> bytes.get(JAVA_BYTE, index) == 0 ? 0 : 1;
      case INT4, UINT4, INT2, UINT2 -> lowBits(type, bytes.get(JAVA_BYTE, index));
      case STRING -> throw notNumbers();
      default -> (long) getDouble(type, bytes, index);
    };
  }

  static void setDouble(DataType type, MemorySegment bytes, long index, double value) {
    switch (type) {
      case FLOAT32 -> bytes.setAtIndex(JAVA_FLOAT_UNALIGNED, index, (float) value);
      case FLOAT64 -> bytes.setAtIndex(JAVA_DOUBLE_UNALIGNED, index, value);
      case FLOAT16 ->
          bytes.setAtIndex(JAVA_SHORT_UNALIGNED, index, Float.floatToFloat16(roundToOdd(value)));
      case BFLOAT16 -> bytes.setAtIndex(JAVA_SHORT_UNALIGNED, index, toBfloat16(roundToOdd(value)));
      case FLOAT8E4M3FN, FLOAT8E4M3FNUZ, FLOAT8E5M2, FLOAT8E5M2FNUZ, FLOAT8E8M0, FLOAT4E2M1 ->
          bytes.set(JAVA_BYTE, index, MiniFloat.of(type).encode(value));
      case BOOL -> setLong(type, bytes, index, value == 0 ? 0 : 1);
      case UINT64 -> setLong(type, bytes, index, doubleToUnsigned(value));
      default -> setLong(type, bytes, index, (long) value);
    }
  }

  static void setLong(DataType type, MemorySegment bytes, long index, long value) {
    switch (type) {
      case INT64, UINT64 -> bytes.setAtIndex(JAVA_LONG_UNALIGNED, index, value);
      case INT32, UINT32 -> bytes.setAtIndex(JAVA_INT_UNALIGNED, index, (int) value);
      case INT16, UINT16 -> bytes.setAtIndex(JAVA_SHORT_UNALIGNED, index, (short) value);
      case INT8, UINT8 -> bytes.set(JAVA_BYTE, index, (byte) value);
      case BOOL -> bytes.set(JAVA_BYTE, index, (byte) (value == 0 ? 0 : 1));
      case INT4, UINT4, INT2, UINT2 -> bytes.set(JAVA_BYTE, index, (byte) lowBits(type, value));
      case STRING -> throw notNumbers();
      default -> setDouble(type, bytes, index, (double) value);
    }
  }

  /** A narrow integer is held as the int8 of the same value. */
  private static long lowBits(DataType type, long value) {
    int unused = Long.SIZE - type.bitSize();
    return type.isUnsigned() ? (value << unused) >>> unused : (value << unused) >> unused;
  }

  private static double unsignedToDouble(long bits) {
    return bits >= 0 ? (double) bits : 2.0 * (double) ((bits >>> 1) | (bits & 1));
  }

  private static long doubleToUnsigned(double value) {
    return value < TWO_TO_63 ? (long) value : (long) (value - TWO_TO_63) | Long.MIN_VALUE;
  }

  /** Narrows so that a second rounding, to 16 bits, gives what a single one would have. */
  private static float roundToOdd(double value) {
    float nearest = (float) value;
    if (nearest == value || !Float.isFinite(nearest) || (Float.floatToIntBits(nearest) & 1) == 1) {
      return nearest;
    }
    return Math.nextAfter(nearest, value);
  }

  private static short toBfloat16(float value) {
    int bits = Float.floatToIntBits(value);
    int halfToEven = Float.isNaN(value) ? 0 : 0x7fff + ((bits >>> 16) & 1);
    return (short) ((bits + halfToEven) >>> 16);
  }

  private static IllegalStateException notNumbers() {
    return new IllegalStateException("a string tensor holds no numbers");
  }
}
