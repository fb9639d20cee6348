package io.benday.tensor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** The casts that half-precision and quantised models make at every run, as loops over arrays. */
final class BulkCasts {
  private BulkCasts() {}

  /** Fills the target from the source, and returns true, if their types are such a pair. */
  static boolean tryCast(Tensor source, Tensor target) {
    Object array = target.bytes().heapBase().orElse(null);
    if (array instanceof float[] floats) {
      return tryWiden(source, floats);
    }
    if (source.dataType() == DataType.FLOAT32
        && target.dataType() == DataType.FLOAT16
        && array instanceof short[] halves) {
      toHalves(source.toFloatArray(), halves);
      return true;
    }
    return false;
  }

  private static boolean tryWiden(Tensor source, float[] y) {
    MemorySegment bytes = source.bytes();
    switch (source.dataType()) {
      case FLOAT16 -> fromHalves(bytes.toArray(JAVA_SHORT_UNALIGNED), y);
      case BFLOAT16 -> fromBrainFloats(bytes.toArray(JAVA_SHORT_UNALIGNED), y);
      case INT8 -> fromBytes(bytes.toArray(JAVA_BYTE), -1, y);
      case UINT8 -> fromBytes(bytes.toArray(JAVA_BYTE), 0xff, y);
      case INT32 -> fromInts(bytes.toArray(JAVA_INT_UNALIGNED), y);
      case INT64 -> fromLongs(source, y);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void toHalves(float[] x, short[] y) {
    for (int i = 0; i < y.length; i++) {
      y[i] = Float.floatToFloat16(x[i]);
    }
  }

  private static void fromHalves(short[] x, float[] y) {
    for (int i = 0; i < y.length; i++) {
      y[i] = Float.float16ToFloat(x[i]);
    }
  }

  private static void fromBrainFloats(short[] x, float[] y) {
    for (int i = 0; i < y.length; i++) {
      y[i] = Float.intBitsToFloat(x[i] << 16);
    }
  }

  private static void fromBytes(byte[] x, int mask, float[] y) {
    for (int i = 0; i < y.length; i++) {
      y[i] = x[i] & mask;
    }
  }

  private static void fromInts(int[] x, float[] y) {
    for (int i = 0; i < y.length; i++) {
      y[i] = (float) x[i];
    }
  }

  /** By way of a double, a long would be rounded twice. */
  private static void fromLongs(Tensor x, float[] y) {
    for (int i = 0; i < y.length; i++) {
      y[i] = (float) x.getLong(i);
    }
  }
}
