package io.benday.tensor;

import io.benday.error.UnsupportedModelException;
import java.util.Locale;

/** The type of a tensor's elements. */
public enum DataType {
  FLOAT32(1, 32, Kind.FLOATING),
  FLOAT64(11, 64, Kind.FLOATING),
  FLOAT16(10, 16, Kind.FLOATING),
  BFLOAT16(16, 16, Kind.FLOATING),
  INT8(3, 8, Kind.SIGNED),
  INT16(5, 16, Kind.SIGNED),
  INT32(6, 32, Kind.SIGNED),
  INT64(7, 64, Kind.SIGNED),
  UINT8(2, 8, Kind.UNSIGNED),
  UINT16(4, 16, Kind.UNSIGNED),
  UINT32(12, 32, Kind.UNSIGNED),
  UINT64(13, 64, Kind.UNSIGNED),
  BOOL(9, 8, Kind.OTHER),
  STRING(8, 0, Kind.OTHER),
  FLOAT8E4M3FN(17, 8, Kind.FLOATING),
  FLOAT8E4M3FNUZ(18, 8, Kind.FLOATING),
  FLOAT8E5M2(19, 8, Kind.FLOATING),
  FLOAT8E5M2FNUZ(20, 8, Kind.FLOATING),
  FLOAT8E8M0(24, 8, Kind.FLOATING),
  FLOAT4E2M1(23, 4, Kind.FLOATING),
  INT4(22, 4, Kind.SIGNED),
  UINT4(21, 4, Kind.UNSIGNED),
  INT2(26, 2, Kind.SIGNED),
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

  /** Returns the type that ONNX files and attributes, such as Cast's {@code to}, number so. */
  public static DataType ofOnnxCode(long code) {
    for (DataType type : values()) {
      if (type.onnxCode == code) {
        return type;
      }
    }
    throw new UnsupportedModelException("ONNX element type " + code + " is not supported");
  }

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

  public boolean isFloating() {
    return kind == Kind.FLOATING;
  }

  public boolean isInteger() {
    return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
  }

  public boolean isUnsigned() {
    return kind == Kind.UNSIGNED;
  }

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
