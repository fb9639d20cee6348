package io.benday.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The allocations that numbered tasks make and read. The cost of an order is the sum, over all of
 * them, of the weight times the distance from the maker to the last reader. It knows nothing of the
 * IR.
 */
final class Liveness {
  /** Stands for the maker of what is there from the start. */
  static final int NOBODY = -1;

  /** Collects allocations and their readers. */
  static final class Builder {
    private static final class Allocation {
      final double weight;
      final int maker;
      boolean kept;

      Allocation(double weight, int maker) {
        this.weight = weight;
        this.maker = maker;
      }
    }

    private final List<Allocation> allocations = new ArrayList<>();
    private final int[][] reads;

    Builder(int taskCount) {
      reads = new int[taskCount][0];
    }

    /** Returns the new allocation's number. */
    int allocate(double weight, int maker) {
      allocations.add(new Allocation(weight, maker));
      return allocations.size() - 1;
    }

    /** Makes an allocation last until all tasks have run. */
    void keep(int allocation) {
      allocations.get(allocation).kept = true;
    }

    /** Takes the array over. It may name an allocation twice. */
    void setReads(int task, int[] read) {
      reads[task] = read;
    }

    Liveness build() {
      return new Liveness(this);
    }
  }

  final double[] weights;

  /** For each task, the allocations that end with their last reader, once each. */
  final int[][] reads;

  /** For each allocation, the tasks whose {@link #reads} name it. */
  final int[][] readers;

  /** For each task, the weight of what it makes and leaves behind. */
  final double[] made;

  private Liveness(Builder builder) {
    int count = builder.allocations.size();
    reads = new int[builder.reads.length][];
    int[] seenBy = new int[count];
    Arrays.fill(seenBy, NOBODY);
    for (int task = 0; task < reads.length; task++) {
      int[] read = builder.reads[task];
      int distinct = 0;
      for (int allocation : read) {
        if (seenBy[allocation] != task && !builder.allocations.get(allocation).kept) {
          seenBy[allocation] = task;
          read[distinct++] = allocation;
        }
      }
      reads[task] = distinct == read.length ? read : Arrays.copyOf(read, distinct);
    }
    readers = Precedence.inverted(reads, count);
    weights = new double[count];
    made = new double[reads.length];
    for (int number = 0; number < count; number++) {
      Builder.Allocation allocation = builder.allocations.get(number);
      weights[number] = allocation.weight;
      if (allocation.maker != NOBODY && (allocation.kept || readers[number].length > 0)) {
        made[allocation.maker] += allocation.weight;
      }
    }
  }

  /** Returns, for each allocation, the task that reads it last in an order, or {@link #NOBODY}. */
  int[] lastReaders(int[] order) {
    int[] last = new int[weights.length];
    Arrays.fill(last, NOBODY);
    for (int task : order) {
      for (int allocation : reads[task]) {
        last[allocation] = task;
      }
    }
    return last;
  }

  /** Returns, for each task, the weight that it makes less the weight that it frees. */
  double[] growth(int[] lastReaders) {
    double[] growth = made.clone();
    for (int allocation = 0; allocation < weights.length; allocation++) {
      if (lastReaders[allocation] != NOBODY) {
        growth[lastReaders[allocation]] -= weights[allocation];
      }
    }
    return growth;
  }

  /** Returns an order's cost, less a part that is the same for every order. */
  double cost(int[] order) {
    double[] growth = growth(lastReaders(order));
    double live = 0;
    double sum = 0;
    for (int task : order) {
      live += growth[task];
      sum += live;
    }
    return sum;
  }
}
