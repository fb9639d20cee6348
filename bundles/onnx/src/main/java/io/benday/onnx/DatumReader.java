package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.onnx.wire.Wire;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.MapType;
import io.benday.tensor.OptionalDatum;
import io.benday.tensor.OptionalType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Reads the tensor, sequence, optional or map in a {@code .pb} file. */
final class DatumReader {
  private final TensorReader tensors;

  private DatumReader(TensorReader tensors) {
    this.tensors = tensors;
  }

  static NamedDatum read(MemorySegment bytes, ValueType declared, ExternalFiles externalFiles) {
    RawData rawData = new RawData();
    DatumReader reader =
        new DatumReader(new TensorReader(rawData, externalFiles, bytes.byteSize()));
    if (declared instanceof MapType type) {
      Wire.Mapping wire = rawData.parse(bytes, Nesting.MAPPING, Wire.Mapping.parser());
      return new NamedDatum(wire.getName(), reader.map(wire, type));
    }
    if (declared instanceof SequenceType || declared instanceof OptionalType) {
      Wire.Container wire = rawData.parse(bytes, Nesting.CONTAINER, Wire.Container.parser());
      return new NamedDatum(wire.getName(), reader.container(wire, declared));
    }
    Wire.Tensor wire = rawData.parse(bytes, Nesting.TENSOR, Wire.Tensor.parser());
    return new NamedDatum(wire.getName(), reader.tensors.read(wire));
  }

  private Datum container(Wire.Container wire, ValueType declared) {
    return switch (declared) {
      case SequenceType type -> new SequenceDatum(type, elements(wire, type.element()));
      case OptionalType type -> {
        List<Datum> elements = elements(wire, type.element());
        if (elements.size() > 1) {
          throw mismatch("a sequence", type);
        }
        yield new OptionalDatum(type, elements.stream().findFirst());
      }
      default -> throw mismatch("a sequence or an optional", declared);
    };
  }

  private Datum map(Wire.Mapping wire, ValueType declared) {
    if (!(declared instanceof MapType type)) {
      throw mismatch("a map", declared);
    }
    Tensor keys =
        type.key() == DataType.STRING
            ? TensorReader.strings(wire.getStringKeysList())
            : Tensor.of(wire.getIntegerKeysList().stream().mapToLong(Long::longValue).toArray())
                .cast(type.key());
    List<Datum> values = elements(wire.getValues(), type.value());
    if (keys.size() != values.size()) {
      throw new InvalidModelException(
          "the map has %d keys of type %s for %d values"
              .formatted(keys.size(), type.key(), values.size()));
    }
    return new MapDatum(type, keys, values);
  }

  private List<Datum> elements(Wire.Container wire, ValueType declared) {
    List<Datum> elements = new ArrayList<>();
    wire.getTensorsList().forEach(tensor -> elements.add(tensors.read(tensor)));
    wire.getSparseTensorsList().forEach(sparse -> elements.add(tensors.read(sparse)));
    wire.getSequencesList().forEach(sequence -> elements.add(container(sequence, declared)));
    wire.getOptionalsList().forEach(optional -> elements.add(container(optional, declared)));
    wire.getMapsList().forEach(map -> elements.add(map(map, declared)));
    return elements;
  }

  private static InvalidModelException mismatch(String found, ValueType declared) {
    return new InvalidModelException(
        "the file holds " + found + " where " + declared + " is expected");
  }
}
