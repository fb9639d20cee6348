package io.benday.tensor;

import java.util.function.Supplier;

/** A tensor's element type and shape. The shape may be partly or wholly unknown. */
public record TensorType(DataType dataType, Shape shape) implements ValueType {

  /**
   * Returns the type with these dimensions, any of which may be {@link Shape#UNKNOWN}. With none,
   * it is of rank 0.
   */
  public static TensorType of(DataType dataType, long... dims) {
    return new TensorType(dataType, Shape.of(dims));
  }

  /** Keeps the element type even where working out the shape needs something not yet known. */
  public static TensorType inferring(DataType dataType, Supplier<Shape> shape) {
    try {
      return new TensorType(dataType, shape.get());
    } catch (NotYetKnownException _) {
      return new TensorType(dataType, Shape.UNRANKED);
    }
  }

  /** Returns the type with the same elements and another shape. */
  public TensorType withShape(Shape newShape) {
    return new TensorType(dataType, newShape);
  }

  /** Returns the type with the same shape and other elements. */
  public TensorType withDataType(DataType newDataType) {
    return new TensorType(newDataType, shape);
  }

  /**
   * Returns the bytes that the elements take in memory, or {@link Long#MAX_VALUE} if that could
   * overflow. Strings count as 0.
   *
   * @throws NotYetKnownException if a dimension is open
   */
  public long byteSize() {
    long size = shape.size();
    return size > Long.MAX_VALUE / Long.BYTES ? Long.MAX_VALUE : size * dataType.byteSize();
  }

  @Override
  public boolean isStatic() {
    return shape.isStatic();
  }

  @Override
  public String toString() {
    return dataType.toString() + shape;
  }
}
