package io.benday.tensor;

/** The type of {@link OptionalDatum}s. */
public record OptionalType(ValueType element) implements ValueType {
  @Override
  public String toString() {
    return "optional<" + element + ">";
  }
}
