package io.benday.tile;

import io.benday.tensor.ElementMap;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A list of numbers, kept as arithmetic progressions, so that a slice, a transposed row or a
 * broadcast costs the same whatever its length. Immutable.
 */
public final class Indices {
  /** Takes the numbers {@code first, first + step, ...}. */
  @ConsumerType
  public interface RunVisitor {
    /** Takes one progression of at least one number. Its step may be 0 or negative. */
    void visit(long first, long count, long step);
  }

  /** Collects numbers, and joins those that continue a progression. */
  public static final class Builder {
    private long[] runs = new long[FIELDS];
    private int length;
    private long size;

    /** Starts with no numbers. */
    public Builder() {}

    /** Adds one number at the end. */
    public Builder add(long number) {
      return add(number, 1, 1);
    }

    /** Adds all numbers of a list, in its order. */
    public Builder add(Indices more) {
      more.forEachRun(this::add);
      return this;
    }

    /** Adds {@code count} numbers: {@code first, first + step, ...}. */
    public Builder add(long first, long count, long step) {
      if (count > 0 && !continues(first, count, step)) {
        if (length == runs.length) {
          runs = Arrays.copyOf(runs, 2 * length);
        }
        runs[length + FIRST] = first;
        runs[length + STEP] = count == 1 ? 1 : step;
        length += FIELDS;
      }
      if (count > 0) {
        size += count;
        runs[length - FIELDS + END] = size;
      }
      return this;
    }

    private boolean continues(long first, long count, long step) {
      if (length == 0) {
        return false;
      }
      int last = length - FIELDS;
      long held = size - (last == 0 ? 0 : runs[last - FIELDS + END]);
      long joint = held == 1 ? first - runs[last + FIRST] : runs[last + STEP];
      boolean fits =
          (count == 1 || step == joint)
              && first == runs[last + FIRST] + held * joint
              && Math.abs(joint) <= Integer.MAX_VALUE;
      if (fits) {
        runs[last + STEP] = joint;
      }
      return fits;
    }

    /** Returns the numbers so far. The builder stays usable. */
    public Indices build() {
      return new Indices(Arrays.copyOf(runs, length));
    }
  }

  private static final int FIRST = 0;
  private static final int STEP = 1;

  /** How many numbers this run and those before it hold. */
  private static final int END = 2;

  private static final int FIELDS = 3;

  private final long[] runs;

  private Indices(long[] runs) {
    this.runs = runs;
  }

  /** Returns the numbers {@code [from, to)}. */
  public static Indices range(long from, long to) {
    return new Builder().add(from, to - from, 1).build();
  }

  /** Returns the source index of each of a view's elements, in row-major order. */
  public static Indices of(ElementMap map) {
    Builder builder = new Builder();
    ElementMap merged = map.coalesce();
    int last = merged.shape().rank() - 1;
    if (last <= 0) {
      builder.add(merged.offset(), merged.shape().size(), last < 0 ? 1 : merged.stride(0));
    } else if (merged.shape().size() > 0) {
      long count = merged.shape().dim(last);
      long step = merged.stride(last);
      merged
          .slice(last, 0, 1, 1)
          .indices()
          .forEachRemaining((long first) -> builder.add(first, count, step));
    }
    return builder.build();
  }

  /** Returns how many numbers there are, with repeats. */
  public long size() {
    return runs.length == 0 ? 0 : runs[runs.length - FIELDS + END];
  }

  /** Gives the progressions to a visitor, in order. */
  public void forEachRun(RunVisitor visitor) {
    for (int run = 0; run < runs.length; run += FIELDS) {
      visitor.visit(runs[run + FIRST], runs[run + END] - startOf(run), runs[run + STEP]);
    }
  }

  /** Returns every number in a new array, whose cost does grow with the length. */
  public long[] toArray() {
    long[] all = new long[Math.toIntExact(size())];
    for (int run = 0; run < runs.length; run += FIELDS) {
      for (long at = startOf(run), number = runs[run + FIRST];
          at < runs[run + END];
          at++, number += runs[run + STEP]) {
        all[(int) at] = number;
      }
    }
    return all;
  }

  /** Returns the numbers at positions {@code [from, to)}. */
  public Indices slice(long from, long to) {
    return at(range(from, to));
  }

  /** Returns the numbers at these positions. */
  public Indices at(Indices positions) {
    Builder picked = new Builder();
    positions.forEachRun((first, count, step) -> pick(first, count, step, picked));
    return picked.build();
  }

  private void pick(long first, long count, long step, Builder picked) {
    long position = first;
    for (long left = count; left > 0; ) {
      int run = runAt(position);
      long start = startOf(run);
      long taken = Math.min(left, stepsWithin(start, runs[run + END], position, step));
      picked.add(
          runs[run + FIRST] + (position - start) * runs[run + STEP],
          taken,
          step * runs[run + STEP]);
      position += taken * step;
      left -= taken;
    }
  }

  /** Returns how many numbers of a progression lie in {@code [from, to)}, as its first does. */
  static long stepsWithin(long from, long to, long first, long step) {
    if (step == 0) {
      return Long.MAX_VALUE;
    }
    return 1 + (step > 0 ? (to - 1 - first) / step : (first - from) / -step);
  }

  private int runAt(long position) {
    Objects.checkIndex(position, size());
    int low = 0;
    for (int high = runs.length / FIELDS - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (runs[middle * FIELDS + END] <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low * FIELDS;
  }

  private long startOf(int run) {
    return run == 0 ? 0 : runs[run - FIELDS + END];
  }

  /** Returns the progressions as {@code first:count:step}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    forEachRun((first, count, step) -> text.add(first + ":" + count + ":" + step));
    return text.toString();
  }
}
