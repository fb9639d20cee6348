package io.benday.tensor;

/** The type of {@link MapDatum}s. */
public record MapType(DataType key, ValueType value) implements ValueType {
  @Override
  public String toString() {
    return "map<" + key + "," + value + ">";
  }
}
