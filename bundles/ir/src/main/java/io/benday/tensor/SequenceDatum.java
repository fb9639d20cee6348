package io.benday.tensor;

import io.benday.error.InvalidInputException;
import java.util.List;

/**
 * A list of data of one type, whose shapes may differ. Its type tells what the shapes have in
 * common, whatever shape it was given.
 */
public record SequenceDatum(SequenceType type, List<Datum> elements) implements Datum {
  /**
   * Copies the list, and shares the elements.
   *
   * @throws InvalidInputException if an element is not of the given type, shapes aside
   */
  public SequenceDatum {
    elements = List.copyOf(elements);
    if (!elements.isEmpty()) {
      type = new SequenceType(commonType(type, elements));
    }
  }

  /** Returns a sequence of at least one element. */
  public static SequenceDatum of(List<? extends Datum> elements) {
    if (elements.isEmpty()) {
      throw new InvalidInputException("an empty sequence must be told its type");
    }
    return new SequenceDatum(new SequenceType(elements.getFirst().type()), List.copyOf(elements));
  }

  private static ValueType commonType(SequenceType type, List<Datum> elements) {
    ValueType allowed = type.element().withoutShapes();
    ValueType common = elements.getFirst().type();
    for (Datum element : elements) {
      if (!element.type().isCompatibleWith(allowed)) {
        throw new InvalidInputException("a " + type + " cannot hold a " + element.type());
      }
      common = common.or(element.type());
    }
    return common;
  }

  @Override
  public SequenceDatum copy() {
    return new SequenceDatum(type, elements.stream().map(Datum::copy).toList());
  }
}
