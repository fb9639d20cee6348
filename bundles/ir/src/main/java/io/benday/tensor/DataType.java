package io.benday.tensor;

import io.benday.error.UnsupportedModelException;
import java.util.Locale;

/** The type of a tensor's elements. */
public enum DataType {
  FLOAT32(1, 4, Kind.FLOATING),
  FLOAT64(11, 8, Kind.FLOATING),
  FLOAT16(10, 2, Kind.FLOATING),
  BFLOAT16(16, 2, Kind.FLOATING),
  INT8(3, 1, Kind.SIGNED),
  INT16(5, 2, Kind.SIGNED),
  INT32(6, 4, Kind.SIGNED),
  INT64(7, 8, Kind.SIGNED),
  UINT8(2, 1, Kind.UNSIGNED),
  UINT16(4, 2, Kind.UNSIGNED),
  UINT32(12, 4, Kind.UNSIGNED),
  UINT64(13, 8, Kind.UNSIGNED),
  BOOL(9, 1, Kind.OTHER),
  STRING(8, 0, Kind.OTHER);

  private enum Kind {
    FLOATING,
    SIGNED,
    UNSIGNED,
    OTHER
  }

  private final int onnxCode;
  private final int byteSize;
  private final Kind kind;

  DataType(int onnxCode, int byteSize, Kind kind) {
    this.onnxCode = onnxCode;
    this.byteSize = byteSize;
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

  /** Returns the bytes that one element takes: 0 for strings, which have no fixed size. */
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

  /** Returns the name that NumPy uses, such as {@code float32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
