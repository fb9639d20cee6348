package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.AtomicFile;
import io.benday.internal.io.FileBytes;
import io.benday.io.Limit;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.DataOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/**
 * The format of MNIST and its relatives: two zero bytes, a type code, the rank, a 32-bit size for
 * each axis, and the elements. All numbers are big-endian.
 */
final class Idx {
  private static final Map<Integer, DataType> TYPES =
      Map.of(
          0x08, DataType.UINT8,
          0x09, DataType.INT8,
          0x0B, DataType.INT16,
          0x0C, DataType.INT32,
          0x0D, DataType.FLOAT32,
          0x0E, DataType.FLOAT64);

  private static final int TYPE_AT = 2;
  private static final int RANK_AT = 3;
  private static final int SIZES_AT = 4;
  private static final ValueLayout.OfInt SIZE = JAVA_INT_UNALIGNED.withOrder(ByteOrder.BIG_ENDIAN);

  private Idx() {}

  static boolean isRecognised(MemorySegment file) {
    return file.byteSize() >= SIZES_AT
        && FileBytes.startsWith(file, "\0\0")
        && TYPES.containsKey(byteAt(file, TYPE_AT));
  }

  static Tensor read(MemorySegment file) {
    requireHeaderBytes(file, SIZES_AT);
    DataType dataType = TYPES.get(byteAt(file, TYPE_AT));
    if (dataType == null || !isRecognised(file)) {
      throw new InvalidInputException(
          "this is not an IDX file: it does not start with two zero bytes and an element type");
    }
    long[] dims = new long[byteAt(file, RANK_AT)];
    Limit.RANK.require(dims.length, "the rank");
    long start = SIZES_AT + dims.length * SIZE.byteSize();
    requireHeaderBytes(file, start);
    Arrays.setAll(
        dims, axis -> Integer.toUnsignedLong(file.get(SIZE, SIZES_AT + axis * SIZE.byteSize())));
    MemorySegment elements = file.asSlice(start);
    requireSize(dataType, dims, elements.byteSize());
    return ByteSwap.of(Tensor.wrap(TensorType.of(dataType, dims), elements));
  }

  static AtomicFile.Content encode(Tensor tensor, Path file) {
    long[] dims = tensor.shape().dims();
    int code =
        TYPES.keySet().stream()
            .filter(known -> TYPES.get(known) == tensor.dataType())
            .filter(_ -> Arrays.stream(dims).allMatch(dim -> dim >>> Integer.SIZE == 0))
            .findFirst()
            .orElseThrow(
                () ->
                    new InvalidInputException(
                        "%s: IDX cannot hold %s; write .npy instead"
                            .formatted(file, tensor.type())));
    return out -> {
      DataOutputStream header = new DataOutputStream(out);
      header.writeShort(0);
      header.writeByte(code);
      header.writeByte(dims.length);
      for (long dim : dims) {
        header.writeInt((int) dim);
      }
      FileBytes.copy(ByteSwap.of(tensor).bytes(), out);
    };
  }

  private static void requireSize(DataType dataType, long[] dims, long held) {
    BigInteger needed =
        Arrays.stream(dims)
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.valueOf(dataType.byteSize()), BigInteger::multiply);
    int excess = BigInteger.valueOf(held).compareTo(needed);
    if (excess != 0) {
      throw new InvalidInputException(
          "the file is %s: %s%s needs %d bytes, but it holds %d; fetch or save it again"
              .formatted(
                  excess < 0 ? "truncated" : "damaged",
                  dataType,
                  Arrays.toString(dims).replace(" ", ""),
                  needed,
                  held));
    }
  }

  private static void requireHeaderBytes(MemorySegment file, long count) {
    if (file.byteSize() < count) {
      throw new InvalidInputException("the file is truncated: it ends inside the IDX header");
    }
  }

  private static int byteAt(MemorySegment file, int offset) {
    return Byte.toUnsignedInt(file.get(JAVA_BYTE, offset));
  }
}
