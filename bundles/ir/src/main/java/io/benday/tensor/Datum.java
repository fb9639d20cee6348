package io.benday.tensor;

/**
 * What a value holds when the graph runs: nearly always a {@link Tensor}. Later releases may add
 * kinds, as ONNX does, so give a {@code switch} over them a default.
 */
public sealed interface Datum permits Tensor, SequenceDatum, OptionalDatum, MapDatum {
  /** Returns the type. That of a tensor has every dimension known. */
  ValueType type();

  /** Returns a copy on the heap, which shares no memory with this. */
  Datum copy();
}
