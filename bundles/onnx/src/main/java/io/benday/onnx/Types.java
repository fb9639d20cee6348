package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.io.Limit;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.DataType;
import io.benday.tensor.MapType;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Turns the types of values into their ONNX form, and back. */
final class Types {
  private static final int UNSTATED = 0;

  private Types() {}

  static DataType dataType(int code) {
    String lacking =
        switch (code) {
          case UNSTATED -> throw new InvalidModelException("the element type is missing");
          case 14, 15 -> "complex numbers";
          default -> null;
        };
    if (lacking != null) {
      throw new UnsupportedModelException(
          lacking + " (ONNX element type " + code + ") are not supported");
    }
    return DataType.ofOnnxCode(code);
  }

  static ValueType read(Wire.Type wire) {
    return read(wire, 0);
  }

  private static ValueType read(Wire.Type wire, int depth) {
    Limit.NESTING.require(depth, "the depth of its type");
    return switch (wire.getKindCase()) {
      case TENSOR -> read(wire.getTensor());
      case SEQUENCE -> new SequenceType(read(wire.getSequence().getElement(), depth + 1));
      case OPTIONAL -> new OptionalType(read(wire.getOptional().getElement(), depth + 1));
      case MAP ->
          new MapType(
              dataType(wire.getMap().getKeyType()), read(wire.getMap().getValue(), depth + 1));
      case SPARSE_TENSOR, OPAQUE ->
          throw new UnsupportedModelException("sparse and opaque types are not supported");
      case KIND_NOT_SET -> ValueType.unknown();
    };
  }

  private static ValueType read(Wire.TensorType wire) {
    if (wire.getElementType() == UNSTATED) {
      return ValueType.unknown();
    }
    Shape shape = wire.hasShape() ? read(wire.getShape()) : Shape.UNRANKED;
    return new TensorType(dataType(wire.getElementType()), shape);
  }

  private static Shape read(Wire.Shape wire) {
    Limit.RANK.require(wire.getDimsCount(), "the rank");
    long[] dims = new long[wire.getDimsCount()];
    List<String> labels = new ArrayList<>();
    for (int axis = 0; axis < dims.length; axis++) {
      Wire.Dimension dim = wire.getDims(axis);
      // Some exporters write -1 for a size that varies.
      dims[axis] = dim.hasSize() && dim.getSize() >= 0 ? dim.getSize() : Shape.UNKNOWN;
      labels.add(dim.getLabel());
    }
    return Shape.of(dims).withLabels(labels);
  }

  static Wire.Type write(ValueType type) {
    Wire.Type.Builder wire = Wire.Type.newBuilder();
    switch (type) {
      case TensorType tensor -> wire.setTensor(writeTensorType(tensor));
      case SequenceType(ValueType element) -> wire.setSequence(containerOf(element));
      case OptionalType(ValueType element) -> wire.setOptional(containerOf(element));
      case MapType(DataType key, ValueType value) ->
          wire.setMap(Wire.MapType.newBuilder().setKeyType(key.onnxCode()).setValue(write(value)));
      case ValueType.Unknown _ -> {}
    }
    return wire.build();
  }

  private static Wire.ContainerType containerOf(ValueType element) {
    return Wire.ContainerType.newBuilder().setElement(write(element)).build();
  }

  private static Wire.TensorType writeTensorType(TensorType type) {
    Wire.TensorType.Builder wire =
        Wire.TensorType.newBuilder().setElementType(type.dataType().onnxCode());
    Shape shape = type.shape();
    if (shape.isRanked()) {
      Wire.Shape.Builder dims = Wire.Shape.newBuilder();
      for (int axis = 0; axis < shape.rank(); axis++) {
        Wire.Dimension.Builder dim = Wire.Dimension.newBuilder();
        if (shape.dimOrUnknown(axis) == Shape.UNKNOWN) {
          shape.label(axis).ifPresent(dim::setLabel);
        } else {
          dim.setSize(shape.dim(axis));
        }
        dims.addDims(dim);
      }
      wire.setShape(dims);
    }
    return wire.build();
  }
}
