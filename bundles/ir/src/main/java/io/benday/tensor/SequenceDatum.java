package io.benday.tensor;

import java.util.List;

/** A list of data of one type, whose shapes may differ. */
public record SequenceDatum(SequenceType type, List<Datum> elements) implements Datum {
  public SequenceDatum {
    elements = List.copyOf(elements);
  }

  @Override
  public SequenceDatum copy() {
    return new SequenceDatum(type, elements.stream().map(Datum::copy).toList());
  }
}
