package io.benday.tensor;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A dense row-major array of elements, held in a Java array or a mapped file.
 *
 * <p>Elements are addressed by their flat index. Any numeric or boolean type can be read and
 * written as {@code double} or {@code long}: floats round to nearest, and integers truncate and
 * wrap. The {@code of} methods wrap the array without copying it, and give a tensor of rank 1 where
 * no dimensions are named. They throw an {@link InvalidInputException} if the dimensions do not
 * multiply to the array's length. For rank 0, use {@link #scalar}.
 *
 * <p>A tensor over a mapped file may be read-only, and a write to it then throws {@link
 * IllegalArgumentException}; a {@link #copy} is always writable. An index out of range throws
 * {@link IndexOutOfBoundsException}, and reading strings as numbers {@link IllegalStateException}.
 * Threads may share a tensor that none writes to. {@code equals} is identity: see {@link
 * #contentEquals}.
 */
public final class Tensor implements Datum {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;
  private static final int ELEMENTS_PRINTED = 8;

  private final TensorType type;
  private final long size;
  private final MemorySegment bytes;
  private final List<String> strings;

  // The array under a float32 or an int64 tensor, if there is one, and where the tensor starts in
  // it. An element is several times quicker to reach so, once the JIT has seen segments of many
  // kinds.
  private final float @Nullable [] floats;
  private final long @Nullable [] longs;
  private final int start;

  private Tensor(TensorType type, MemorySegment bytes, List<String> strings) {
    this.type = type;
    this.size = type.shape().size();
    this.bytes = bytes;
    this.strings = strings;
    int width = type.dataType().byteSize();
    long held = width == 0 ? strings.size() : bytes.byteSize() / width;
    if (held != size) {
      throw new InvalidInputException(
          "shape " + type.shape() + " needs " + size + " elements, but the data has " + held);
    }
    Object array = width > 0 && bytes.address() % width == 0 ? bytes.heapBase().orElse(null) : null;
    floats = type.dataType() == DataType.FLOAT32 && array instanceof float[] all ? all : null;
    longs = type.dataType() == DataType.INT64 && array instanceof long[] all ? all : null;
    start = floats == null && longs == null ? 0 : (int) (bytes.address() / width);
  }

  /** Returns a {@code float32} tensor over the array itself. */
  public static Tensor of(float[] data, long... dims) {
    return wrap(typeOf(DataType.FLOAT32, data.length, dims), MemorySegment.ofArray(data));
  }

  /** Returns a {@code float64} tensor over the array itself. */
  public static Tensor of(double[] data, long... dims) {
    return wrap(typeOf(DataType.FLOAT64, data.length, dims), MemorySegment.ofArray(data));
  }

  /**
   * Returns an {@code int64} tensor over the array itself, as most models take for ids and labels.
   */
  public static Tensor of(long[] data, long... dims) {
    return wrap(typeOf(DataType.INT64, data.length, dims), MemorySegment.ofArray(data));
  }

  /** Returns an {@code int32} tensor over the array itself. */
  public static Tensor of(int[] data, long... dims) {
    return wrap(typeOf(DataType.INT32, data.length, dims), MemorySegment.ofArray(data));
  }

  /** Returns a {@code bool} tensor. Unlike the other {@code of} methods, this one copies. */
  public static Tensor of(boolean[] data, long... dims) {
    byte[] flags = new byte[data.length];
    for (int i = 0; i < data.length; i++) {
      flags[i] = (byte) (data[i] ? 1 : 0);
    }
    return wrap(typeOf(DataType.BOOL, data.length, dims), MemorySegment.ofArray(flags));
  }

  /** Returns a {@code string} tensor over the array itself. */
  public static Tensor of(String[] data, long... dims) {
    return new Tensor(
        typeOf(DataType.STRING, data.length, dims), MemorySegment.NULL, Arrays.asList(data));
  }

  /**
   * Returns a tensor over little-endian bytes, such as a slice of a mapped file, without copying
   * them. It serves for the types that have no {@code of} method:
   *
   * {@snippet :
   * Tensor.wrap(TensorType.of(DataType.UINT8, 28, 28), MemorySegment.ofArray(pixels));
   * }
   *
   * @throws InvalidInputException if the bytes hold more or fewer elements than the shape has
   * @throws IllegalArgumentException if the type is of strings
   */
  public static Tensor wrap(TensorType type, MemorySegment bytes) {
    if (type.dataType() == DataType.STRING) {
      throw new IllegalArgumentException("a string tensor cannot be made from bytes");
    }
    return new Tensor(type, bytes, List.of());
  }

  /**
   * Returns a new tensor of zeros, or of empty strings.
   *
   * @throws NotYetKnownException if a dimension is open
   * @throws UnsupportedModelException if it has more elements than a Java array can hold
   */
  public static Tensor zeros(TensorType type) {
    long size = type.shape().size();
    if (size > MAX_ARRAY_LENGTH) {
      // A string takes a reference at the least.
      int width = type.dataType() == DataType.STRING ? Integer.BYTES : type.dataType().byteSize();
      throw new UnsupportedModelException(
          "a tensor of type %s needs %d GiB, and has more elements than a Java array can hold"
              .formatted(type, Math.ceilDiv(size, (1 << 30) / width)));
    }
    if (type.dataType() != DataType.STRING) {
      return wrap(type, Elements.allocate(type.dataType(), (int) size));
    }
    String[] empty = new String[(int) size];
    Arrays.fill(empty, "");
    return new Tensor(type, MemorySegment.NULL, Arrays.asList(empty));
  }

  /** Returns a new tensor in which every element is the value, converted to the element type. */
  public static Tensor filled(TensorType type, double value) {
    Tensor tensor = zeros(type);
    for (long i = 0; i < tensor.size; i++) {
      tensor.setDouble(i, value);
    }
    return tensor;
  }

  /** Returns a new tensor of rank 0, which holds the value converted to the element type. */
  public static Tensor scalar(DataType dataType, double value) {
    return filled(new TensorType(dataType, Shape.SCALAR), value);
  }

  private static TensorType typeOf(DataType dataType, int length, long[] dims) {
    if (Arrays.stream(dims).anyMatch(dim -> dim < 0)) {
      throw new InvalidInputException("a dimension is negative in " + Arrays.toString(dims));
    }
    return new TensorType(dataType, dims.length == 0 ? Shape.of(length) : Shape.of(dims));
  }

  @Override
  public TensorType type() {
    return type;
  }

  /** Returns the type of the elements. */
  public DataType dataType() {
    return type.dataType();
  }

  /** Returns the dimensions, all of which are known. */
  public Shape shape() {
    return type.shape();
  }

  /** Returns the number of elements. */
  public long size() {
    return size;
  }

  /** Returns the memory that holds the elements, not a copy of it. Strings have none. */
  public MemorySegment bytes() {
    return bytes;
  }

  /** Returns an element as a number: 0 or 1 for a boolean. Integers beyond 2^53 are rounded. */
  public double getDouble(long index) {
    return floats != null
        ? floats[inArray(index)]
        : Elements.getDouble(type.dataType(), bytes, index);
  }

  /**
   * Returns an element as an integer. A float loses its fraction, and a {@code uint64} comes as its
   * bits.
   */
  public long getLong(long index) {
    return longs != null ? longs[inArray(index)] : Elements.getLong(type.dataType(), bytes, index);
  }

  /** Returns whether an element is other than 0. */
  public boolean getBoolean(long index) {
    return getDouble(index) != 0;
  }

  /** Returns an element of a string tensor. For any other type, use {@link #format}. */
  public String getString(long index) {
    return strings.get(Math.toIntExact(index));
  }

  /**
   * Sets an element. A float type rounds the value to nearest, and an integer type truncates it.
   */
  public void setDouble(long index, double value) {
    if (floats != null) {
      floats[inArray(index)] = (float) value;
    } else {
      Elements.setDouble(type.dataType(), bytes, index, value);
    }
  }

  /** Sets an element. A narrower integer type keeps the low bits, and a float type rounds. */
  public void setLong(long index, long value) {
    if (longs != null) {
      longs[inArray(index)] = value;
    } else {
      Elements.setLong(type.dataType(), bytes, index, value);
    }
  }

  private int inArray(long index) {
    return start + (int) Objects.checkIndex(index, size);
  }

  /** Sets an element to 1 for true, and to 0 for false. */
  public void setBoolean(long index, boolean value) {
    setLong(index, value ? 1 : 0);
  }

  /** Sets an element of a string tensor. */
  public void setString(long index, String value) {
    strings.set(Math.toIntExact(index), value);
  }

  /**
   * Copies a run of elements, bit for bit, from a tensor of the same element type.
   *
   * @param index where the run starts in this tensor
   * @throws IllegalArgumentException if the element types differ
   */
  public void copyFrom(long index, Tensor source, long sourceIndex, long count) {
    if (source.dataType() != dataType()) {
      throw new IllegalArgumentException("cannot copy " + source.type + " into " + type);
    }
    if (count == 1 && floats != null && source.floats != null) {
      floats[inArray(index)] = source.floats[source.inArray(sourceIndex)];
    } else if (dataType() == DataType.STRING) {
      Collections.copy(stringRun(index, count), source.stringRun(sourceIndex, count));
    } else {
      int width = dataType().byteSize();
      MemorySegment.copy(source.bytes, sourceIndex * width, bytes, index * width, count * width);
    }
  }

  /** Sets every element from an array of the tensor's size. */
  public void setDoubles(double[] values) {
    mapFrom(of(values).reshape(shape()), DoubleUnaryOperator.identity());
  }

  /** Sets each element to a function of the source's element at the same index. */
  public void mapFrom(Tensor source, DoubleUnaryOperator function) {
    for (long i = 0; i < size; i++) {
      setDouble(i, function.applyAsDouble(source.getDouble(i)));
    }
  }

  /**
   * Returns the same memory under another shape of the same size.
   *
   * @throws InvalidInputException if the size differs
   */
  public Tensor reshape(Shape shape) {
    return new Tensor(type.withShape(shape), bytes, strings);
  }

  /** Returns rows {@code [from, to)} of the first axis, over the same memory. */
  public Tensor rows(long from, long to) {
    long row = shape().size(1, shape().rank());
    long count = (to - from) * row;
    TensorType part = type.withShape(shape().withDim(0, to - from));
    int width = dataType().byteSize();
    return width == 0
        ? new Tensor(part, bytes, stringRun(from * row, count))
        : wrap(part, bytes.asSlice(from * row * width, count * width));
  }

  @Override
  public Tensor copy() {
    Tensor copy = zeros(type);
    copy.copyFrom(0, this, 0, size);
    return copy;
  }

  /** Returns the elements in another numeric or boolean type: this tensor, if it has that type. */
  public Tensor cast(DataType target) {
    if (target == dataType()) {
      return this;
    }
    Tensor result = zeros(type.withDataType(target));
    if (BulkCasts.tryCast(this, result)) {
      return result;
    }
    boolean throughDouble = dataType().isFloating() || target.isFloating();
    for (long i = 0; i < size; i++) {
      if (throughDouble) {
        result.setDouble(i, getDouble(i));
      } else {
        result.setLong(i, getLong(i));
      }
    }
    return result;
  }

  /** Returns a copy of the elements, converted where they are of another type. */
  public float[] toFloatArray() {
    Tensor own = dataType() == DataType.FLOAT32 ? copy() : cast(DataType.FLOAT32);
    return (float[]) own.bytes.heapBase().orElseThrow();
  }

  /** Returns a copy of the elements, converted where they are of another type. */
  public double[] toDoubleArray() {
    double[] array = new double[Math.toIntExact(size)];
    Arrays.setAll(array, this::getDouble);
    return array;
  }

  /** Returns a copy of the elements, converted where they are of another type. */
  public long[] toLongArray() {
    long[] array = new long[Math.toIntExact(size)];
    Arrays.setAll(array, this::getLong);
    return array;
  }

  /** Returns whether the other has the same type and, bit for bit, the same elements. */
  public boolean contentEquals(Tensor other) {
    return type.equals(other.type)
        && bytes.mismatch(other.bytes) < 0
        && strings.equals(other.strings);
  }

  /** Returns an element as text from which a number reads back exactly. */
  public String format(long index) {
    return switch (dataType()) {
      case STRING -> getString(index);
      case BOOL -> Boolean.toString(getBoolean(index));
      case FLOAT64 -> Double.toString(getDouble(index));
      case UINT64 -> Long.toUnsignedString(getLong(index));
      default ->
          dataType().isFloating()
              ? Float.toString((float) getDouble(index))
              : Long.toString(getLong(index));
    };
  }

  private List<String> stringRun(long from, long count) {
    return strings.subList(Math.toIntExact(from), Math.toIntExact(from + count));
  }

  /** Returns the type and the first few elements. */
  @Override
  public String toString() {
    StringJoiner text =
        new StringJoiner(", ", type + " {", size > ELEMENTS_PRINTED ? ", ...}" : "}");
    for (long i = 0; i < Math.min(size, ELEMENTS_PRINTED); i++) {
      text.add(format(i));
    }
    return text.toString();
  }
}
