package io.benday.onnx;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;

/**
 * Elements of 2 and 4 bits, which share bytes in a file, the first in the lowest bits. In memory
 * each has a byte to itself.
 */
final class PackedElements {
  private PackedElements() {}

  static boolean arePacked(DataType type) {
    return type != DataType.STRING && type.bitSize() < Byte.SIZE;
  }

  /** Returns the type of the bytes that hold a tensor in a file. */
  static TensorType storedType(TensorType type) {
    return TensorType.of(
        DataType.UINT8, Math.ceilDiv(type.shape().size(), perByte(type.dataType())));
  }

  static Tensor unpack(MemorySegment stored, TensorType type) {
    Tensor tensor = Tensor.zeros(type);
    MemorySegment elements = tensor.bytes();
    DataType dataType = type.dataType();
    int bits = dataType.bitSize();
    int indexShift = Integer.numberOfTrailingZeros(perByte(dataType));
    int signBit = dataType.isInteger() && !dataType.isUnsigned() ? 1 << (bits - 1) : 0;
    for (long i = 0; i < tensor.size(); i++) {
      int field = (stored.get(JAVA_BYTE, i >> indexShift) >> shift(i, bits)) & ((1 << bits) - 1);
      elements.set(JAVA_BYTE, i, (byte) ((field ^ signBit) - signBit));
    }
    return tensor;
  }

  static MemorySegment pack(Tensor tensor) {
    byte[] stored = new byte[Math.toIntExact(storedType(tensor.type()).byteSize())];
    int bits = tensor.dataType().bitSize();
    for (long i = 0; i < tensor.size(); i++) {
      int field = tensor.bytes().get(JAVA_BYTE, i) & ((1 << bits) - 1);
      stored[(int) (i * bits / Byte.SIZE)] |= (byte) (field << shift(i, bits));
    }
    return MemorySegment.ofArray(stored);
  }

  private static int perByte(DataType type) {
    return Byte.SIZE / type.bitSize();
  }

  private static int shift(long index, int bits) {
    return (int) (index * bits) & (Byte.SIZE - 1);
  }
}
