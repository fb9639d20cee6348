package io.benday.tensor;

import io.benday.error.InvalidInputException;
import java.util.Optional;

/** A datum that may be absent. */
public record OptionalDatum(OptionalType type, Optional<Datum> element) implements Datum {
  public OptionalDatum {
    if (element.isPresent()) {
      ValueType held = element.get().type();
      if (!held.isCompatibleWith(type.element().withoutShapes())) {
        throw new InvalidInputException("an " + type + " cannot hold a " + held);
      }
      type = new OptionalType(held);
    }
  }

  public static OptionalDatum of(Datum element) {
    return new OptionalDatum(new OptionalType(element.type()), Optional.of(element));
  }

  @Override
  public OptionalDatum copy() {
    return new OptionalDatum(type, element.map(Datum::copy));
  }
}
