package io.benday.tensor;

import io.benday.error.InvalidInputException;
import java.util.Optional;

/** A datum that may be absent. */
public record OptionalDatum(OptionalType type, Optional<Datum> element) implements Datum {
  /**
   * Takes the type from the element, if there is one.
   *
   * @throws InvalidInputException if the element is not of the given type, shapes aside
   */
  public OptionalDatum {
    if (element.isPresent()) {
      ValueType held = element.get().type();
      if (!held.isCompatibleWith(type.element().withoutShapes())) {
        throw new InvalidInputException("an " + type + " cannot hold a " + held);
      }
      type = new OptionalType(held);
    }
  }

  /** Returns an optional that holds the element itself, not a copy. */
  public static OptionalDatum of(Datum element) {
    return new OptionalDatum(new OptionalType(element.type()), Optional.of(element));
  }

  @Override
  public OptionalDatum copy() {
    return new OptionalDatum(type, element.map(Datum::copy));
  }
}
