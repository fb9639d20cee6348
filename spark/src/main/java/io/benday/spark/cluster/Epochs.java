package io.benday.spark.cluster;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.benday.error.InvalidInputException;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Training rows that stay on the executors. One shuffle for each epoch deals them out, so that a
 * task finds its share of every batch in a cached partition. The batches follow from the rows'
 * order and the seed alone, whatever the partitions were and however many tasks there are.
 */
public final class Epochs implements AutoCloseable {
  private final JavaPairRDD<byte[], Long> numbered;
  private final long rows;
  private final long checksum;
  private final int batchSize;
  private final int granule;
  private final int tasks;
  private final OptionalLong seed;

  private @Nullable JavaRDD<Tuple2<Long, byte[]>> dealt;
  private long dealtEpoch;

  /**
   * Reads the data through once.
   *
   * @param encoded an encoded batch of one row for each row
   * @param seed absent if the rows keep their order
   */
  public Epochs(JavaRDD<byte[]> encoded, int batchSize, int granule, int tasks, OptionalLong seed) {
    if (batchSize % granule != 0) {
      throw new InvalidInputException(
          "the model takes %d rows at a time, so batchSize must be a multiple of that, not %d"
              .formatted(granule, batchSize));
    }
    this.batchSize = batchSize;
    this.granule = granule;
    this.tasks = tasks;
    this.seed = seed;
    numbered = encoded.zipWithIndex().persist(StorageLevel.MEMORY_AND_DISK());
    try {
      Tuple2<Long, Long> census =
          numbered
              .map(
                  row ->
                      new Tuple2<>(1L, Order.mix(Order.mix(row._2()) + Arrays.hashCode(row._1()))))
              .fold(new Tuple2<>(0L, 0L), (a, b) -> new Tuple2<>(a._1() + b._1(), a._2() + b._2()));
      rows = census._1();
      checksum = census._2();
    } catch (Exception e) { // Scala throws checked exceptions that it does not declare.
      close();
      throw e;
    }
  }

  /** Returns text that differs for other rows, or another order of them. */
  public String fingerprint() {
    return "%d rows with checksum %016x".formatted(rows, checksum);
  }

  /** Rows that would not fill a model's fixed batch size are left out. */
  private long usableRows() {
    return rows - rows % granule;
  }

  public long batchesPerEpoch() {
    return Math.ceilDiv(usableRows(), batchSize);
  }

  /** Returns each task's shares of the batches {@code [from, to)} of an epoch. */
  public JavaRDD<Tuple2<Integer, byte[][]>> shares(long epoch, long from, long to) {
    if (dealt == null || (seed.isPresent() && epoch != dealtEpoch)) {
      dropDealt();
      dealt = deal(epoch).persist(StorageLevel.MEMORY_AND_DISK());
      dealtEpoch = epoch;
    }
    return dealt.mapPartitionsWithIndex(
        (task, batches) -> List.of(new Tuple2<>(task, between(batches, from, to))).iterator(),
        /* preservesPartitioning= */ true);
  }

  private static byte[][] between(Iterator<Tuple2<Long, byte[]>> batches, long from, long to) {
    List<byte[]> found = new ArrayList<>();
    while (batches.hasNext()) {
      Tuple2<Long, byte[]> batch = batches.next();
      if (batch._1() >= to) {
        break;
      }
      if (batch._1() >= from) {
        found.add(batch._2());
      }
    }
    return found.toArray(byte[][]::new);
  }

  private JavaRDD<Tuple2<Long, byte[]>> deal(long epoch) {
    // Copies, since a lambda that read a field would take this object along.
    long usable = usableRows();
    int size = batchSize;
    boolean shuffled = seed.isPresent();
    Order order = Order.ofEpoch(rows, seed.orElse(0), epoch);
    return numbered
        .mapToPair(row -> new Tuple2<>(shuffled ? order.positionOf(row._2()) : row._2(), row._1()))
        .filter(row -> row._1() < usable)
        .repartitionAndSortWithinPartitions(new Dealer(usable, size, granule, tasks))
        .mapPartitions(sorted -> joinedByBatch(Iterators.peekingIterator(sorted), size));
  }

  private static Iterator<Tuple2<Long, byte[]>> joinedByBatch(
      PeekingIterator<Tuple2<Long, byte[]>> rows, int batchSize) {
    return new AbstractIterator<>() {
      @Override
      protected @Nullable Tuple2<Long, byte[]> computeNext() {
        if (!rows.hasNext()) {
          return endOfData();
        }
        long batch = rows.peek()._1() / batchSize;
        List<Map<String, Tensor>> share = new ArrayList<>();
        while (rows.hasNext() && rows.peek()._1() / batchSize == batch) {
          share.add(Wire.decode(rows.next()._2()));
        }
        return new Tuple2<>(batch, Wire.encode(Rows.join(share)));
      }
    };
  }

  private void dropDealt() {
    if (dealt != null) {
      dealt.unpersist(/* blocking= */ false);
    }
  }

  @Override
  public void close() {
    if (!numbered.context().isStopped()) {
      dropDealt();
      numbered.unpersist(/* blocking= */ false);
    }
  }
}
