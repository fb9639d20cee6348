package io.benday.cli;

import io.benday.cli.Batches.Batch;

/**
 * How rows are cut into batches.
 *
 * @param parts how many parts a training step splits a batch into
 * @param granule every batch is a multiple of this many rows, and rows beyond that are left out
 */
record Batching(int size, int parts, int granule) {
  /** Returns batches of one part each, since an evaluation splits nothing. */
  Batching forEvaluation() {
    return new Batching(Math.ceilDiv(size, parts), 1, granule);
  }

  private long usableRows(Batches data) {
    return data.rows() - data.rows() % granule;
  }

  long count(Batches data) {
    return Math.ceilDiv(usableRows(data), size);
  }

  /** Returns a batch. The last may be short. */
  Batch batch(Batches data, long index) {
    return data.slice(index * size, Math.min(usableRows(data), (index + 1) * size)).whole();
  }
}
