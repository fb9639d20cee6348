package io.benday.session.flow;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** A data flow, as plain data. */
public record Flow(int batchesPerStep, SequencedMap<String, Anchor> anchors) {

  /** Returns the batches of what a step was fed, without copying. */
  public List<Map<String, ? extends Datum>> batches(Map<String, ? extends Datum> fed) {
    List<Map<String, ? extends Datum>> batches = new ArrayList<>();
    for (int index = 0; index < batchesPerStep; index++) {
      batches.add(batch(fed, index));
    }
    return batches;
  }

  private Map<String, ? extends Datum> batch(Map<String, ? extends Datum> fed, int index) {
    if (batchesPerStep == 1) {
      return fed;
    }
    Map<String, Datum> batch = new LinkedHashMap<>();
    fed.forEach(
        (name, datum) -> {
          if (!(datum instanceof Tensor all) || Rows.of(all) != batchesPerStep) {
            throw new InvalidInputException(
                "input '%s' is %s, but with %d batches per step it needs a leading dimension of %3$d"
                    .formatted(name, datum == null ? null : datum.type(), batchesPerStep));
          }
          batch.put(name, all.rows(index, index + 1).reshape(Rows.rowShape(all)));
        });
    return batch;
  }
}
