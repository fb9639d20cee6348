package io.benday.tensor;

import io.benday.error.InvalidInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * A map, as a rank-1 tensor of integer or string keys and a value for each. {@link #of} and {@link
 * #toMap} convert from and to Java's maps.
 */
public record MapDatum(MapType type, Tensor keys, List<Datum> values) implements Datum {
  /**
   * Copies the list, and shares the tensors.
   *
   * @throws IllegalArgumentException if there are more or fewer keys than values
   */
  public MapDatum {
    values = List.copyOf(values);
    if (keys.size() != values.size()) {
      throw new IllegalArgumentException(keys.size() + " keys for " + values.size() + " values");
    }
  }

  /**
   * Makes a datum of a Java map's strings or numbers, converted to the types that the model takes.
   *
   * @throws InvalidInputException if a key or a value does not fit its type
   */
  public static MapDatum of(DataType keyType, DataType valueType, Map<?, ?> entries) {
    Tensor keys = Tensor.zeros(TensorType.of(keyType, entries.size()));
    List<Datum> values = new ArrayList<>();
    entries.forEach(
        (key, value) -> {
          keys.copyFrom(values.size(), scalar(keyType, key), 0, 1);
          values.add(scalar(valueType, value));
        });
    // Models declare such values as scalars, as [1], or without a shape.
    return new MapDatum(
        new MapType(keyType, new TensorType(valueType, Shape.UNRANKED)), keys, values);
  }

  /**
   * Returns the entries in order. Each class is {@code String}, {@code Long}, {@code Integer},
   * {@code Float} or {@code Double}; any element can be read as a string.
   *
   * @throws InvalidInputException if a value is no single element, or a class does not suit
   */
  public <K, V> SequencedMap<K, V> toMap(Class<K> keyClass, Class<V> valueClass) {
    SequencedMap<K, V> entries = new LinkedHashMap<>();
    for (int index = 0; index < values.size(); index++) {
      if (!(values.get(index) instanceof Tensor value && value.size() == 1)) {
        throw new InvalidInputException(
            "the map holds %s, which is no single element; read it with values()"
                .formatted(values.get(index).type()));
      }
      entries.put(boxed(keys, index, keyClass), boxed(value, 0, valueClass));
    }
    return entries;
  }

  private static Tensor scalar(DataType type, @Nullable Object element) {
    Tensor scalar = Tensor.zeros(TensorType.of(type));
    if (type == DataType.STRING && element instanceof String text) {
      scalar.setString(0, text);
      return scalar;
    }
    if (type.isFloating() && element instanceof Number number) {
      scalar.setDouble(0, number.doubleValue());
      return scalar;
    }
    if (type.isInteger() && element instanceof Number number) {
      scalar.setLong(0, number.longValue());
      if (scalar.getDouble(0) == number.doubleValue()) {
        return scalar;
      }
    }
    throw new InvalidInputException("the map holds '" + element + "', which is no " + type);
  }

  private static <T> T boxed(Tensor tensor, long index, Class<T> kind) {
    DataType type = tensor.dataType();
    if (kind == String.class) {
      return kind.cast(tensor.format(index));
    } else if (kind == Double.class && type.isNumeric()) {
      return kind.cast(tensor.getDouble(index));
    } else if (kind == Float.class && type.isNumeric()) {
      return kind.cast((float) tensor.getDouble(index));
    } else if (kind == Long.class && type.isInteger()) {
      return kind.cast(tensor.getLong(index));
    } else if (kind == Integer.class
        && type.isInteger()
        && (int) tensor.getLong(index) == tensor.getLong(index)) {
      return kind.cast((int) tensor.getLong(index));
    }
    throw new InvalidInputException(
        "the map's %s '%s' cannot be read as %s"
            .formatted(type, tensor.format(index), kind.getSimpleName()));
  }

  @Override
  public MapDatum copy() {
    return new MapDatum(type, keys.copy(), values.stream().map(Datum::copy).toList());
  }
}
