package io.benday.internal.compiler;

import java.util.OptionalInt;

/**
 * Says which micro-batch each stage works on in each cycle. The pipeline fills while the first
 * micro-batch moves up the stages, and flushes while the last one does.
 */
public record PipelineCycles(int stages, int microBatches) {
  public PipelineCycles {
    if (stages < 1 || microBatches < 0) {
      throw new IllegalArgumentException(stages + " stages, " + microBatches + " micro-batches");
    }
  }

  public int count() {
    return microBatches == 0 ? 0 : microBatches + stages - 1;
  }

  /** Returns the number of cycles before the last stage starts. */
  public int fillCount() {
    return Math.min(count(), stages - 1);
  }

  /** Returns the number of cycles in which every stage works. */
  public int mainCount() {
    return Math.max(0, microBatches - stages + 1);
  }

  /** Returns the micro-batch that a stage works on in a cycle, or nothing where it is idle. */
  public OptionalInt microBatch(int cycle, int stage) {
    int number = cycle - stage;
    return number >= 0 && number < microBatches ? OptionalInt.of(number) : OptionalInt.empty();
  }
}
