package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import io.benday.internal.io.Spool;
import io.benday.internal.io.Unpacking;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NumPy's file for one array. */
final class Npy {
  /** A file, ready to be written. */
  record Encoded(MemorySegment header, MemorySegment elements) {
    long byteSize() {
      return header.byteSize() + elements.byteSize();
    }

    void writeTo(OutputStream out) throws IOException {
      FileBytes.copy(header, out);
      FileBytes.copy(elements, out);
    }
  }

  /** Byte order, kind and width. */
  private static final Pattern DTYPE = Pattern.compile("([<>|=]?)([fiubUS])([0-9]{1,8})");

  private static final int BYTES_PER_CHARACTER = 4;

  /** What even the shortest string takes: an object, its array, and a reference to it. */
  private static final int HEAP_BYTES_PER_STRING = 52;

  private Npy() {}

  static Tensor read(MemorySegment file, Unpacking unpacking) {
    NpyHeader header = NpyHeader.read(file);
    Matcher dtype = DTYPE.matcher(header.dtype());
    if (!dtype.matches()) {
      throw unsupported(header.dtype());
    }
    boolean bigEndian = dtype.group(1).equals(">");
    String kind = dtype.group(2);
    int width = Integer.parseInt(dtype.group(3)) * (kind.equals("U") ? BYTES_PER_CHARACTER : 1);
    MemorySegment elements = elements(file, header, width);
    if (kind.equals("U") || kind.equals("S")) {
      unpacking.add(header.shape().size() * HEAP_BYTES_PER_STRING);
    }
    Tensor stored =
        switch (kind) {
          case "U" -> strings(header.shape(), elements, width, bigEndian ? UTF_32BE : UTF_32LE);
          case "S" -> strings(header.shape(), elements, width, UTF_8);
          default -> {
            TensorType type = new TensorType(dataType(kind + width), header.shape());
            Tensor raw = Tensor.wrap(type, elements);
            yield bigEndian ? ByteSwap.of(raw) : raw;
          }
        };
    return header.fortranOrder() && header.shape().rank() > 1 ? fromColumnMajor(stored) : stored;
  }

  static Encoded encode(Tensor tensor) {
    if (tensor.dataType().isNarrow()) {
      return encode(tensor.cast(tensor.dataType().isFloating() ? DataType.FLOAT32 : DataType.INT8));
    }
    return switch (tensor.dataType()) {
      case STRING -> encodeStrings(tensor);
      // NumPy lacks the type, and float32 holds each of its values.
      case BFLOAT16 -> encode(tensor.cast(DataType.FLOAT32));
      default -> {
        String order = tensor.dataType().byteSize() == 1 ? "|" : "<";
        yield encoded(order + code(tensor.dataType()), tensor.shape(), tensor.bytes());
      }
    };
  }

  private static MemorySegment elements(MemorySegment file, NpyHeader header, int width) {
    long held = file.byteSize() - header.dataOffset();
    long count = header.shape().size();
    if (count > held / Math.max(width, 1)) {
      throw new InvalidInputException(
          "the file is truncated: shape %s needs %d elements of %d bytes, but it holds %d bytes"
              .formatted(header.shape(), count, width, held));
    }
    return file.asSlice(header.dataOffset(), count * width);
  }

  private static Tensor fromColumnMajor(Tensor stored) {
    Shape shape = stored.shape();
    long[] strides = new long[shape.rank()];
    for (int axis = 0; axis < strides.length; axis++) {
      strides[axis] = shape.size(0, axis);
    }
    Spool.Rows rows =
        (first, block) -> ElementMap.of(block.shape(), first, strides).gather(stored, block);
    return Spool.tensor(stored.type(), rows);
  }

  /** Each string is filled up to the common width with zeros. */
  private static Tensor strings(Shape shape, MemorySegment elements, int width, Charset charset) {
    Tensor tensor = Tensor.zeros(new TensorType(DataType.STRING, shape));
    for (long i = 0; i < tensor.size(); i++) {
      String padded = new String(elements.asSlice(i * width, width).toArray(JAVA_BYTE), charset);
      int end = padded.length();
      while (end > 0 && padded.charAt(end - 1) == 0) {
        end--;
      }
      tensor.setString(i, padded.substring(0, end));
    }
    return tensor;
  }

  private static Encoded encodeStrings(Tensor tensor) {
    int longest = 1;
    for (long i = 0; i < tensor.size(); i++) {
      String text = tensor.getString(i);
      longest = Math.max(longest, text.codePointCount(0, text.length()));
    }
    MemorySegment elements =
        Tensor.zeros(TensorType.of(DataType.INT32, tensor.size(), longest)).bytes();
    for (long i = 0; i < tensor.size(); i++) {
      MemorySegment characters = MemorySegment.ofArray(tensor.getString(i).codePoints().toArray());
      elements.asSlice(i * longest * BYTES_PER_CHARACTER).copyFrom(characters);
    }
    return encoded("<U" + longest, tensor.shape(), elements);
  }

  private static Encoded encoded(String dtype, Shape shape, MemorySegment elements) {
    return new Encoded(MemorySegment.ofArray(NpyHeader.encode(dtype, shape)), elements);
  }

  private static String code(DataType type) {
    String kind = type.isFloating() ? "f" : type.isUnsigned() ? "u" : type.isInteger() ? "i" : "b";
    return kind + type.byteSize();
  }

  private static DataType dataType(String code) {
    for (DataType type : DataType.values()) {
      boolean inNumPy = type != DataType.BFLOAT16 && type != DataType.STRING && !type.isNarrow();
      if (inNumPy && code(type).equals(code)) {
        return type;
      }
    }
    throw unsupported(code);
  }

  private static InvalidInputException unsupported(String dtype) {
    return new InvalidInputException(
        dtype.contains("O")
            ? "the array holds pickled Python objects; give it a type with astype(float) or"
                + " astype(str), and save it again"
            : "NumPy type '%s' is not supported; convert the array with astype".formatted(dtype));
  }
}
