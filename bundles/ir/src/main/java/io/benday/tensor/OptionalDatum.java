package io.benday.tensor;

import java.util.Optional;

/** A datum that may be absent. */
public record OptionalDatum(OptionalType type, Optional<Datum> element) implements Datum {
  @Override
  public OptionalDatum copy() {
    return new OptionalDatum(type, element.map(Datum::copy));
  }
}
