package io.benday.session.flow;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps what an anchor asks for of one tensor's values in a step, and no more. */
final class Collector {
  private final String name;
  private final Anchor anchor;
  private final List<Datum> thisBatch = new ArrayList<>();
  private final List<Datum> batches = new ArrayList<>();
  private @Nullable Datum latest;
  private int batchNumber = 1;

  Collector(String name, Anchor anchor) {
    this.name = name;
    this.anchor = anchor;
  }

  void add(Datum value) {
    switch (anchor) {
      case Anchor.Every(int period) -> {
        if (batchNumber % period == 0) {
          thisBatch.add(value);
        }
      }
      case Anchor.Final _ -> latest = value;
      case Anchor.Sum _ -> latest = latest == null ? value : sum(latest, value);
    }
  }

  void endBatch() {
    if (!thisBatch.isEmpty()) {
      batches.add(Rows.stack(name, thisBatch));
      thisBatch.clear();
    }
    batchNumber++;
  }

  Datum result() {
    return batches.isEmpty() ? Objects.requireNonNull(latest) : Rows.stack(name, batches);
  }

  private Tensor sum(Datum earlier, Datum value) {
    Tensor term = Rows.alike(name, earlier, value);
    if (!term.dataType().isNumeric()) {
      throw new InvalidInputException(
          "anchor '" + name + "' is " + term.type() + ", which cannot be summed");
    }
    Tensor total = ((Tensor) earlier).copy();
    for (long index = 0; index < total.size(); index++) {
      if (total.dataType().isFloating()) {
        total.setDouble(index, total.getDouble(index) + term.getDouble(index));
      } else {
        total.setLong(index, total.getLong(index) + term.getLong(index));
      }
    }
    return total;
  }
}
