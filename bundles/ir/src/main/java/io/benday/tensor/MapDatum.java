package io.benday.tensor;

import java.util.List;

/** A map, as a rank-1 tensor of integer or string keys and a value for each. */
public record MapDatum(MapType type, Tensor keys, List<Datum> values) implements Datum {
  public MapDatum {
    values = List.copyOf(values);
    if (keys.size() != values.size()) {
      throw new IllegalArgumentException(keys.size() + " keys for " + values.size() + " values");
    }
  }

  @Override
  public MapDatum copy() {
    return new MapDatum(type, keys.copy(), values.stream().map(Datum::copy).toList());
  }
}
