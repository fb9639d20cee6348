package io.benday.spark.cluster;

import org.apache.spark.Partitioner;

/** Sends each position of an epoch to the task whose share of its batch holds it. */
final class Dealer extends Partitioner {
  private static final long serialVersionUID = 1L;

  private final long rows;
  private final int batchSize;
  private final int granule;
  private final int tasks;

  Dealer(long rows, int batchSize, int granule, int tasks) {
    this.rows = rows;
    this.batchSize = batchSize;
    this.granule = granule;
    this.tasks = tasks;
  }

  @Override
  public int numPartitions() {
    return tasks;
  }

  @Override
  public int getPartition(Object key) {
    long position = (Long) key;
    long offset = position % batchSize;
    long size = Math.min(batchSize, rows - (position - offset));
    return Rows.shareOf(offset / granule, size / granule, tasks);
  }
}
