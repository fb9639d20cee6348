package io.benday.tensor;

/** What a value holds when the graph runs: nearly always a {@link Tensor}. */
public sealed interface Datum permits Tensor, SequenceDatum, OptionalDatum, MapDatum {
  ValueType type();
}
