package io.benday.onnx;

import com.google.protobuf.ByteString;
import io.benday.error.BendayException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.io.Unpacking;
import io.benday.io.Limit;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Makes tensors from each of the ways in which ONNX stores elements. */
final class TensorReader {
  private final RawData rawData;
  private final ExternalFiles externalFiles;
  private final Unpacking unpacking;

  TensorReader(RawData rawData, ExternalFiles externalFiles, long fileBytes) {
    this.unpacking = new Unpacking(fileBytes);
    this.rawData = rawData;
    this.externalFiles = externalFiles;
  }

  Tensor read(Wire.Tensor wire) {
    try {
      TensorType type =
          new TensorType(Types.dataType(wire.getElementType()), shape(wire.getDimsList()));
      if (type.dataType() == DataType.STRING) {
        requireCount(type, wire.getStringsCount());
        return strings(wire.getStringsList()).reshape(type.shape());
      }
      return PackedElements.arePacked(type.dataType())
          ? PackedElements.unpack(numbers(PackedElements.storedType(type), wire).bytes(), type)
          : numbers(type, wire);
    } catch (BendayException e) {
      throw wire.getName().isEmpty() ? e : e.at("tensor '" + wire.getName() + "'");
    }
  }

  private Tensor numbers(TensorType type, Wire.Tensor wire) {
    if (wire.getExternal()) {
      return wrap(type, externalFiles.slice(wire.getExternalPlaceList(), type.byteSize()));
    }
    return wire.hasRawData() ? wrap(type, rawData.redeem(wire.getRawData())) : listed(type, wire);
  }

  /** Returns the dense form. */
  Tensor read(Wire.SparseTensor wire) {
    Tensor values = read(wire.getValues());
    Shape shape = shape(wire.getDimsList());
    String name = "sparse tensor '" + wire.getValues().getName() + "'";
    Tensor dense = zerosFor(name, values.type().withShape(shape));
    if (values.size() == 0) {
      return dense;
    }
    Tensor indices = read(wire.getIndices());
    long[] bounds = indices.shape().rank() == 1 ? new long[] {shape.size()} : shape.dims();
    if (!indices.dataType().isInteger() || indices.size() != values.size() * bounds.length) {
      throw new InvalidModelException(
          "%s has %d values, but indices of type %s"
              .formatted(name, values.size(), indices.type()));
    }
    for (long value = 0; value < values.size(); value++) {
      long flat = 0;
      for (int axis = 0; axis < bounds.length; axis++) {
        long index = indices.getLong(value * bounds.length + axis);
        if (index < 0 || index >= bounds[axis]) {
          throw new InvalidModelException(name + " has index " + index + ", outside " + shape);
        }
        flat = flat * bounds[axis] + index;
      }
      dense.copyFrom(flat, values, value, 1);
    }
    return dense;
  }

  private Tensor zerosFor(String name, TensorType type) {
    // A string takes a reference at the least.
    long bytes =
        (type.dataType() == DataType.STRING ? type.withDataType(DataType.INT32) : type).byteSize();
    try {
      unpacking.add(bytes);
      return Tensor.zeros(type);
    } catch (BendayException e) {
      throw e.at(name);
    } catch (OutOfMemoryError _) {
      throw new UnsupportedModelException(
          "%s needs %d MiB as a dense %s, which the heap lacks; raise -Xmx"
              .formatted(name, Math.ceilDiv(bytes, 1 << 20), type));
    }
  }

  static Tensor strings(List<ByteString> encoded) {
    return Tensor.of(encoded.stream().map(TensorReader::text).toArray(String[]::new));
  }

  static String text(ByteString encoded) {
    if (!encoded.isValidUtf8()) {
      throw new UnsupportedModelException("strings that are not UTF-8 are not supported");
    }
    return encoded.toStringUtf8();
  }

  private static Shape shape(List<Long> dims) {
    Limit.RANK.require(dims.size(), "the rank");
    long[] sizes = new long[dims.size()];
    for (int axis = 0; axis < sizes.length; axis++) {
      sizes[axis] = dims.get(axis);
      if (sizes[axis] < 0) {
        throw new InvalidModelException("a dimension is negative in " + dims);
      }
    }
    return Shape.of(sizes);
  }

  private static Tensor wrap(TensorType type, MemorySegment bytes) {
    if (bytes.byteSize() != type.byteSize()) {
      throw new InvalidModelException(
          "%s needs %d bytes, but its data has %d"
              .formatted(type, type.byteSize(), bytes.byteSize()));
    }
    return Tensor.wrap(type, bytes);
  }

  private static Tensor listed(TensorType type, Wire.Tensor wire) {
    List<? extends Number> numbers =
        switch (type.dataType()) {
          case FLOAT32 -> wire.getFloatsList();
          case FLOAT64 -> wire.getDoublesList();
          case INT64 -> wire.getLongsList();
          case UINT32, UINT64 -> wire.getUnsignedLongsList();
          default -> wire.getIntsList();
        };
    requireCount(type, numbers.size());
    boolean asBits = type.dataType().isFloating() && type.dataType().byteSize() < Float.BYTES;
    DataType bits = type.dataType().isNarrow() ? DataType.UINT8 : DataType.UINT16;
    Tensor tensor = Tensor.zeros(asBits ? type.withDataType(bits) : type);
    for (int i = 0; i < numbers.size(); i++) {
      if (tensor.dataType().isFloating()) {
        tensor.setDouble(i, numbers.get(i).doubleValue());
      } else {
        tensor.setLong(i, numbers.get(i).longValue());
      }
    }
    return Tensor.wrap(type, tensor.bytes());
  }

  private static void requireCount(TensorType type, int count) {
    if (count != type.shape().size()) {
      throw new InvalidModelException(
          "%s needs %d elements, but its data has %d".formatted(type, type.shape().size(), count));
    }
  }
}
