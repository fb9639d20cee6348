package io.benday.cli.files;

import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.List;
import java.util.Optional;

/**
 * Maps with the same keys, such as a classifier's scores, as tensors that a file can hold.
 *
 * @param values a row for each map, and a column for each key
 */
public record MapRows(Tensor keys, Tensor values) {
  static Optional<MapRows> of(Datum datum) {
    List<MapDatum> maps = flatMaps(datum);
    if (maps.isEmpty()
        || !(maps.getFirst().type().value() instanceof TensorType element)
        || !maps.stream().allMatch(map -> map.keys().contentEquals(maps.getFirst().keys()))) {
      return Optional.empty();
    }
    Tensor keys = maps.getFirst().keys();
    Tensor values = Tensor.zeros(TensorType.of(element.dataType(), maps.size(), keys.size()));
    long at = 0;
    for (MapDatum map : maps) {
      for (Datum value : map.values()) {
        values.copyFrom(at++, (Tensor) value, 0, 1);
      }
    }
    return Optional.of(new MapRows(keys, values));
  }

  /** Returns a map, or a sequence's maps, if each value is one element; and else none. */
  public static List<MapDatum> flatMaps(Datum datum) {
    List<Datum> items = datum instanceof SequenceDatum all ? all.elements() : List.of(datum);
    return items.stream().allMatch(MapRows::isFlatMap)
        ? items.stream().map(MapDatum.class::cast).toList()
        : List.of();
  }

  private static boolean isFlatMap(Datum datum) {
    return datum instanceof MapDatum map
        && map.values().stream().allMatch(it -> it instanceof Tensor value && value.size() == 1);
  }
}
