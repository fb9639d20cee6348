package io.benday.cli.train;

import io.benday.cli.files.StepData;
import io.benday.cli.train.Batches.Batch;
import io.benday.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How rows are cut into batches.
 *
 * @param parts how many parts a training step splits a batch into
 * @param granule every batch is a multiple of this many rows, and rows beyond that are left out
 * @param batchesPerStep above 1, a step takes that many whole batches
 */
public record Batching(int size, int parts, int granule, int batchesPerStep) {
  /** Returns batches of one part each, since an evaluation splits nothing. */
  Batching forEvaluation() {
    return new Batching(Math.ceilDiv(size, parts), 1, granule, 1);
  }

  long rowsPerStep() {
    return (long) size * batchesPerStep;
  }

  private long usableRows(Batches data) {
    return data.rows() - data.rows() % (batchesPerStep == 1 ? granule : rowsPerStep());
  }

  public long count(Batches data) {
    return Math.ceilDiv(usableRows(data), rowsPerStep());
  }

  /** Returns a step's rows as a session takes them. Only a scalar has no rows. */
  Map<String, Tensor> fed(Batch rows) {
    Map<String, Tensor> fed = new LinkedHashMap<>(rows.tensors());
    if (batchesPerStep > 1) {
      fed.replaceAll(
          (_, tensor) ->
              tensor.shape().rank() == 0
                  ? StepData.repeated(tensor, batchesPerStep)
                  : StepData.split(tensor, batchesPerStep));
    }
    return fed;
  }

  /** Returns the rows of a step. The last may be short. */
  Batch batch(Batches data, long index) {
    long from = index * rowsPerStep();
    return data.slice(from, Math.min(usableRows(data), from + rowsPerStep())).whole();
  }
}
