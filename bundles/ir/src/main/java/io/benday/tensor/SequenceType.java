package io.benday.tensor;

/** The type of {@link SequenceDatum}s. */
public record SequenceType(ValueType element) implements ValueType {
  @Override
  public String toString() {
    return "sequence<" + element + ">";
  }
}
