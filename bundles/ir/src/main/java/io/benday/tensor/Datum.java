package io.benday.tensor;

/** What a value holds when the graph runs: nearly always a {@link Tensor}. */
public sealed interface Datum permits Tensor, SequenceDatum, OptionalDatum, MapDatum {
  ValueType type();

  /** Returns a copy on the heap, which shares no memory with this. */
  Datum copy();
}
