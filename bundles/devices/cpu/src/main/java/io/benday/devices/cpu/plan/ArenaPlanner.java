package io.benday.devices.cpu.plan;

import io.benday.devices.cpu.loops.CacheLines;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Gives out ranges of one array, best fit first, in the order of a schedule. It knows no IR. */
final class ArenaPlanner {
  private record Gap(long size, long start) {}

  /** One cache line, so that no two tensors share one. */
  private static final int ALIGNMENT = CacheLines.FLOATS;

  private final NavigableMap<Long, Gap> gapsByStart = new TreeMap<>();
  private final NavigableSet<Gap> gapsBySize =
      new TreeSet<>(Comparator.comparingLong(Gap::size).thenComparingLong(Gap::start));
  private long end;

  /** Returns the floats that the array must have. */
  long size() {
    return end;
  }

  long allocate(long floats) {
    long size = aligned(floats);
    Gap gap = gapsBySize.ceiling(new Gap(size, 0));
    if (gap == null) {
      Map.Entry<Long, Gap> last = gapsByStart.lastEntry();
      gap =
          last != null && last.getKey() + last.getValue().size == end
              ? last.getValue()
              : new Gap(0, end);
    }
    remove(gap);
    if (gap.size > size) {
      add(new Gap(gap.size - size, gap.start + size));
    }
    end = Math.max(end, gap.start + size);
    return gap.start;
  }

  void free(long start, long floats) {
    Gap freed = new Gap(aligned(floats), start);
    Gap next = gapsByStart.get(start + freed.size);
    if (next != null) {
      remove(next);
      freed = new Gap(freed.size + next.size, start);
    }
    Map.Entry<Long, Gap> previous = gapsByStart.lowerEntry(start);
    if (previous != null && previous.getKey() + previous.getValue().size == start) {
      remove(previous.getValue());
      freed = new Gap(previous.getValue().size + freed.size, previous.getKey());
    }
    add(freed);
  }

  private void add(Gap gap) {
    gapsByStart.put(gap.start, gap);
    gapsBySize.add(gap);
  }

  private void remove(Gap gap) {
    gapsByStart.remove(gap.start);
    gapsBySize.remove(gap);
  }

  private static long aligned(long floats) {
    return Math.ceilDiv(floats, ALIGNMENT) * ALIGNMENT;
  }
}
