package io.benday.tensor;

import java.util.function.Supplier;

/** A tensor's element type and shape. */
public record TensorType(DataType dataType, Shape shape) implements ValueType {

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

  public TensorType withShape(Shape newShape) {
    return new TensorType(dataType, newShape);
  }

  public TensorType withDataType(DataType newDataType) {
    return new TensorType(newDataType, shape);
  }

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
