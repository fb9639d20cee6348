package io.benday.tile.elementwise;

import io.benday.tile.Indices;
import java.util.ArrayList;
import java.util.List;

/** Cuts the ids of an operand's elements into patterns. It steps by progression, not by element. */
final class Patterns {
  /** The ids {@code first, first + step, ...}. */
  private record Progression(long first, long count, long step) {
    long at(long index) {
      return first + index * step;
    }

    /** Returns where an id is, looking from an index on, or else the count. */
    long find(long id, long from) {
      long index = step == 0 ? from : (id - first) / step;
      return index >= from && index < count && at(index) == id ? index : count;
    }
  }

  /** A place among the progressions of {@link #elements}. */
  private final class Cursor {
    int run;
    long index;

    Cursor copy() {
      Cursor copy = new Cursor();
      copy.run = run;
      copy.index = index;
      return copy;
    }

    boolean hasMore() {
      return run < elements.size();
    }

    Progression progression() {
      return elements.get(run);
    }

    long id() {
      return progression().at(index);
    }

    long leftInRun() {
      return progression().count - index;
    }

    void advance(long count) {
      index += count;
      while (hasMore() && leftInRun() <= 0) {
        index -= elements.get(run++).count;
      }
    }
  }

  private final List<Pattern> patterns = new ArrayList<>();
  private long start;

  /** The elements since the run length last changed, each of which repeats {@link #inner} times. */
  private final List<Progression> elements = new ArrayList<>();

  private long inner;

  /** The latest element, whose run the next progression may go on with. */
  private long openId;

  private long openRepeats;

  private Patterns(long start) {
    this.start = start;
  }

  /**
   * Returns the patterns along one region, which begins at {@code start} among a tile's results.
   */
  static List<Pattern> of(Indices ids, long start) {
    Patterns cutter = new Patterns(start);
    ids.forEachRun(cutter::read);
    cutter.closeRun();
    cutter.cut();
    return cutter.patterns;
  }

  private void read(long first, long count, long step) {
    if (first != openId) {
      closeRun();
    }
    openId = first;
    openRepeats += step == 0 ? count : 1;
    if (step != 0 && count > 1) {
      closeRun();
      append(new Progression(first + step, count - 2, step), 1);
      openId = first + (count - 1) * step;
      openRepeats = 1;
    }
  }

  private void closeRun() {
    append(new Progression(openId, 1, 1), openRepeats);
    openRepeats = 0;
  }

  private void append(Progression more, long repeats) {
    if (more.count > 0 && repeats > 0) {
      if (repeats != inner) {
        cut();
      }
      inner = repeats;
      elements.add(more);
    }
  }

  /** A sequence ends where its first element comes again, and repeats until it is departed from. */
  private void cut() {
    for (Cursor sequence = new Cursor(); sequence.hasMore(); ) {
      Cursor ahead = sequence.copy();
      ahead.advance(1);
      long length = 1 + advanceTo(ahead, sequence.id());
      long repeated = advanceWhileEqual(sequence, ahead);
      add(length, 1 + repeated / length);
      add(repeated % length, 1);
      sequence = ahead;
    }
    elements.clear();
  }

  private static long advanceTo(Cursor cursor, long id) {
    long passed = 0;
    while (cursor.hasMore() && cursor.id() != id) {
      long count = cursor.progression().find(id, cursor.index) - cursor.index;
      cursor.advance(count);
      passed += count;
    }
    return passed;
  }

  private static long advanceWhileEqual(Cursor behind, Cursor ahead) {
    long passed = 0;
    while (ahead.hasMore() && ahead.id() == behind.id()) {
      boolean parallel = ahead.progression().step == behind.progression().step;
      long count = parallel ? Math.min(ahead.leftInRun(), behind.leftInRun()) : 1;
      behind.advance(count);
      ahead.advance(count);
      passed += count;
    }
    return passed;
  }

  private void add(long length, long outer) {
    if (length > 0) {
      patterns.add(new Pattern(start, inner, length, outer));
      start = patterns.getLast().end();
    }
  }
}
