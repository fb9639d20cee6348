package io.benday.transforms.recompute;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Cuts a row of steps into segments, so that the backward pass needs little memory. While it works
 * on a segment, it holds that one's saved results, and all that was kept at the earlier cuts.
 * Segments therefore get shorter towards the end. This class knows nothing of the IR.
 */
final class Cuts {
  /**
   * A result, from the step that makes it to the last forward step that reads it.
   *
   * @param saved whether the backward pass reads it
   */
  record Span(int made, int lastRead, long bytes, boolean saved) {}

  /** The search for the least budget stops within this fraction of it. */
  private static final int PRECISION = 128;

  private final int steps;

  /** The saved bytes that are made before each step. */
  private final long[] savedBefore;

  /** The bytes that each step makes. */
  private final long[] made;

  /** For each step, the results that it is the last to read. */
  private final List<List<Span>> ending = new ArrayList<>();

  private Cuts(int steps, List<Span> spans) {
    this.steps = steps;
    savedBefore = new long[steps + 1];
    made = new long[steps];
    for (int step = 0; step < steps; step++) {
      ending.add(new ArrayList<>(1));
    }
    for (Span span : spans) {
      made[span.made] += span.bytes;
      savedBefore[span.made + 1] += span.saved ? span.bytes : 0;
      ending.get(span.lastRead).add(span);
    }
    for (int step = 0; step < steps; step++) {
      savedBefore[step + 1] += savedBefore[step];
    }
  }

  /** Returns the first step of each segment after the first: none, if cutting saves nothing. */
  static List<Integer> choose(int steps, List<Span> spans) {
    Cuts cuts = new Cuts(steps, spans);
    List<Integer> best = List.of();
    long tooLittle = 0;
    long enough = cuts.saved(0, steps);
    while (enough - tooLittle > Math.max(1, enough / PRECISION)) {
      long budget = tooLittle + (enough - tooLittle) / 2;
      Optional<List<Integer>> found = cuts.within(budget);
      if (found.isPresent()) {
        best = found.get();
        enough = budget;
      } else {
        tooLittle = budget;
      }
    }
    return best;
  }

  private long saved(int from, int to) {
    return savedBefore[to] - savedBefore[from];
  }

  /** Makes one segment after another, each in the room that the earlier cuts have left. */
  private Optional<List<Integer>> within(long budget) {
    List<Integer> cuts = new ArrayList<>();
    long room = budget;
    int start = 0;
    while (saved(start, steps) > room) {
      Optional<Cut> cut = nextCut(start, room);
      if (cut.isEmpty()) {
        return Optional.empty();
      }
      start = cut.get().step;
      room -= cut.get().kept;
      cuts.add(start);
    }
    return Optional.of(cuts);
  }

  /** A cut before a step, and the bytes from its own segment that cross it. */
  private record Cut(int step, long kept) {}

  /**
   * Returns the first cut after which all the rest fits, since the rest is not recomputed. Failing
   * that, it is the one that keeps least for each saved byte, among those that fill half the room.
   */
  private Optional<Cut> nextCut(int start, long room) {
    int limit = start;
    while (limit + 1 < steps && saved(start, limit + 1) <= room) {
      limit++;
    }
    long atLeast = Math.max(1, saved(start, limit) / 2);
    Optional<Cut> best = Optional.empty();
    double bestRatio = Double.POSITIVE_INFINITY;
    long live = 0;
    for (int step = start + 1; step <= limit; step++) {
      live += made[step - 1];
      for (Span span : ending.get(step - 1)) {
        live -= span.made >= start ? span.bytes : 0;
      }
      if (live + saved(step, steps) <= room) {
        return Optional.of(new Cut(step, live));
      }
      long saved = saved(start, step);
      if (saved >= atLeast && (double) live / saved <= bestRatio) {
        bestRatio = (double) live / saved;
        best = Optional.of(new Cut(step, live));
      }
    }
    return best;
  }
}
