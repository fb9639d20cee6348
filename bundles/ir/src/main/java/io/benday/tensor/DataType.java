package io.benday.tensor;

import io.benday.error.UnsupportedModelException;
import java.util.Locale;

/** The type of a tensor's elements. Later releases may add constants, as ONNX does. */
public enum DataType {
  /** IEEE single precision: Java's {@code float}. */
  FLOAT32(1, 32, Kind.FLOATING),
  /** IEEE double precision: Java's {@code double}. */
  FLOAT64(11, 64, Kind.FLOATING),
  /** IEEE half precision, with 5 bits of exponent and 10 of mantissa. */
  FLOAT16(10, 16, Kind.FLOATING),
  /** The upper half of a {@code float32}, with 8 bits of exponent and 7 of mantissa. */
  BFLOAT16(16, 16, Kind.FLOATING),
  /** Integers from -128 to 127: Java's {@code byte}. */
  INT8(3, 8, Kind.SIGNED),
  /** Integers from -32,768 to 32,767: Java's {@code short}. */
  INT16(5, 16, Kind.SIGNED),
  /** Java's {@code int}. */
  INT32(6, 32, Kind.SIGNED),
  /** Java's {@code long}, in which ONNX gives shapes, axes and most indices. */
  INT64(7, 64, Kind.SIGNED),
  /** Integers from 0 to 255. */
  UINT8(2, 8, Kind.UNSIGNED),
  /** Integers from 0 to 65,535. */
  UINT16(4, 16, Kind.UNSIGNED),
  /** Integers from 0 to 2^32 - 1. */
  UINT32(12, 32, Kind.UNSIGNED),
  /**
   * Integers from 0 to 2^64 - 1. {@link Tensor#getLong} gives the upper half as negative numbers.
   */
  UINT64(13, 64, Kind.UNSIGNED),
  /** True or false, in a byte each. */
  BOOL(9, 8, Kind.OTHER),
  /** Text, held as Java's strings and stored as UTF-8. */
  STRING(8, 0, Kind.OTHER),
  /** A float with 4 bits of exponent and 3 of mantissa, up to 448. It has NaN, but no infinity. */
  FLOAT8E4M3FN(17, 8, Kind.FLOATING),
  /** Like {@link #FLOAT8E4M3FN}, but up to 240, and with no negative zero. */
  FLOAT8E4M3FNUZ(18, 8, Kind.FLOATING),
  /** A float with 5 bits of exponent and 2 of mantissa, up to 57,344. It has NaN and infinities. */
  FLOAT8E5M2(19, 8, Kind.FLOATING),
  /** Like {@link #FLOAT8E5M2}, but with no infinity and no negative zero. */
  FLOAT8E5M2FNUZ(20, 8, Kind.FLOATING),
  /** A power of two from 2^-127 to 2^127, or NaN, as the scale of a block. It has no zero. */
  FLOAT8E8M0(24, 8, Kind.FLOATING),
  /** A float with 2 bits of exponent and 1 of mantissa, up to 6. It has no NaN and no infinity. */
  FLOAT4E2M1(23, 4, Kind.FLOATING),
  /** Integers from -8 to 7. */
  INT4(22, 4, Kind.SIGNED),
  /** Integers from 0 to 15. */
  UINT4(21, 4, Kind.UNSIGNED),
  /** Integers from -2 to 1. */
  INT2(26, 2, Kind.SIGNED),
  /** Integers from 0 to 3. */
  UINT2(25, 2, Kind.UNSIGNED);

  private enum Kind {
    FLOATING,
    SIGNED,
    UNSIGNED,
    OTHER
  }

  private final int onnxCode;
  private final int bitSize;
  private final int byteSize;
  private final Kind kind;

  DataType(int onnxCode, int bitSize, Kind kind) {
    this.onnxCode = onnxCode;
    this.bitSize = bitSize;
    this.byteSize = Math.ceilDiv(bitSize, Byte.SIZE);
    this.kind = kind;
  }

  /**
   * Returns the type that ONNX files and attributes, such as Cast's {@code to}, number so.
   *
   * @throws UnsupportedModelException for any other code, such as that of complex numbers
   */
  public static DataType ofOnnxCode(long code) {
    for (DataType type : values()) {
      if (type.onnxCode == code) {
        return type;
      }
    }
    throw new UnsupportedModelException("ONNX element type " + code + " is not supported");
  }

  /** Returns the type's number in ONNX's {@code TensorProto.DataType}. */
  public int onnxCode() {
    return onnxCode;
  }

  /** Returns the bits that one element takes in an ONNX file: 0 for strings. */
  public int bitSize() {
    return bitSize;
  }

  /**
   * Returns the bytes that one element takes in memory: 1 for the types of 2 and 4 bits, and 0 for
   * strings, which have no fixed size.
   */
  public int byteSize() {
    return byteSize;
  }

  /** Returns whether this is a float type of any width. */
  public boolean isFloating() {
    return kind == Kind.FLOATING;
  }

  /** Returns whether this is a signed or unsigned integer type. {@link #BOOL} is none. */
  public boolean isInteger() {
    return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
  }

  /** Returns whether this is an integer type with no negative numbers. */
  public boolean isUnsigned() {
    return kind == Kind.UNSIGNED;
  }

  /** Returns whether this is any type but {@link #BOOL} and {@link #STRING}. */
  public boolean isNumeric() {
    return kind != Kind.OTHER;
  }

  /**
   * Returns whether this is a float of 8 or 4 bits, or an integer of 4 or 2. Such numbers are
   * stored, moved, cast and dequantised, but no arithmetic op takes them, and they have no
   * gradient.
   */
  public boolean isNarrow() {
    return isFloating() ? bitSize <= Byte.SIZE : isInteger() && bitSize < Byte.SIZE;
  }

  /** Returns the largest finite number of a numeric type, or the double that is nearest to it. */
  public double largest() {
    return switch (this) {
      case FLOAT64 -> Double.MAX_VALUE;
      case FLOAT32 -> Float.MAX_VALUE;
      case FLOAT16 -> 0x1.ffcp15;
      case BFLOAT16 -> 0x1.fep127;
      case BOOL, STRING -> throw new IllegalStateException(this + " is not a numeric type");
      default ->
          isFloating()
              ? MiniFloat.of(this).largest()
              : Math.scalb(1.0, isUnsigned() ? bitSize : bitSize - 1) - 1;
    };
  }

  /** Returns the lowest finite number of a numeric type. */
  public double lowest() {
    if (this == FLOAT8E8M0) {
      return 1 / largest();
    }
    return isUnsigned() ? 0 : isInteger() ? -largest() - 1 : -largest();
  }

  /** Returns the name that NumPy uses, such as {@code float32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
