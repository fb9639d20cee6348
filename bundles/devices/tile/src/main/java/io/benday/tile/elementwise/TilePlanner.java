package io.benday.tile.elementwise;

import io.benday.tensor.DataType;
import io.benday.tile.Target;
import io.benday.tile.split.LinearSplit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Chooses the vertices for one tile. A kind of vertex that does not apply gives no jobs. */
final class TilePlanner {
  /** Beyond this, the stretches' descriptions would outweigh what they save. */
  static final int MOST_STRETCHES = 256;

  private static final int LEAST_GRAINS = 2;
  private static final int MOST_INNER_GROUPS = 2;
  private static final int MOST_OUTER_PATTERNS = 6;

  private final Formula formula;
  private final Shortcuts.Vectors vectors;
  private final Loops loops;

  /** Two workers must not write to one word of 4 bytes. */
  private final int grain;

  TilePlanner(Target target, Formula formula, Shortcuts.Vectors vectors) {
    this.formula = formula;
    this.vectors = vectors;
    loops = new Loops(target, formula);
    grain = Math.max(loops.width(), Integer.BYTES / formula.resultType().byteSize());
  }

  List<Job> fallback(List<Pattern> regions) {
    if (regions.size() == 1) {
      long cycles = loops.dense1d(regions.getFirst().size());
      return List.of(new Job(formula.family() + "1D", regions, cycles, true));
    }
    return jobs2d(formula.family() + "2D", deal(regions, grain, Pattern::dense), loops::dense2d);
  }

  /** Plans for an operand that is one element throughout. */
  List<Job> oneScalar(List<Pattern> regions) {
    List<Pattern> runs = regions.stream().map(r -> Pattern.scalar(r.start(), r.size())).toList();
    return quicker(scalar1d(runs), scalar2d("BroadcastScalar2DData", runs));
  }

  /** Plans for an operand with these patterns, which is one element on this tile or not. */
  List<Job> scalar(List<Pattern> patterns, int regions, boolean isOneElement) {
    boolean plain =
        patterns.stream().allMatch(each -> each.inner() > 1 && each.size() == each.inner());
    long runCount = patterns.stream().mapToLong(each -> each.length() * each.outer()).sum();
    if ((!plain && patterns.size() <= regions) || runCount > MOST_STRETCHES) {
      return List.of();
    }
    List<Pattern> runs = new ArrayList<>();
    for (Pattern pattern : patterns) {
      for (long start = pattern.start(); start < pattern.end(); start += pattern.inner()) {
        runs.add(Pattern.scalar(start, pattern.inner()));
      }
    }
    List<Job> jobs =
        quicker(
            scalar1d(runs),
            scalar2d(isOneElement ? "BroadcastScalar2DData" : "BroadcastScalar2D", runs));
    long stretches = jobs.stream().mapToLong(job -> job.stretches().size()).sum();
    boolean crumbles =
        stretches > Target.WORKERS && runs.getLast().end() < stretches * LEAST_GRAINS * grain;
    return crumbles && !jobs.getFirst().usesAllWorkers() ? List.of() : jobs;
  }

  private List<Job> scalar1d(List<Pattern> runs) {
    return runs.stream().map(run -> job1d("BroadcastScalar1D", List.of(run))).toList();
  }

  private List<Job> scalar2d(String kind, List<Pattern> runs) {
    return jobs2d(kind, deal(runs, grain, Pattern::scalar), loops::broadcast2d);
  }

  private static List<Job> quicker(List<Job> jobs1d, List<Job> jobs2d) {
    long busiest = jobs2d.stream().mapToLong(Job::cycles).max().orElseThrow();
    return jobs1d.stream().mapToLong(Job::cycles).sum() < Target.WORKERS * busiest
        ? jobs1d
        : jobs2d;
  }

  List<Job> vectorInner(List<Pattern> patterns) {
    long length = patterns.getFirst().length();
    boolean written =
        switch (vectors) {
          case ARITHMETIC -> loops.type() == DataType.FLOAT16 && length % loops.width() == 0;
          case DIVISION -> isFloatOrHalf();
          case NONE -> false;
        };
    if (!written
        || !patterns.stream()
            .allMatch(p -> p.inner() == 1 && p.outer() > 1 && p.length() == length)) {
      return List.of();
    }
    List<List<Pattern>> groups = new ArrayList<>();
    for (Pattern pattern : patterns) {
      if (groups.isEmpty() || groups.getLast().getFirst().outer() != pattern.outer()) {
        groups.add(new ArrayList<>());
      }
      groups.getLast().add(pattern);
    }
    if (groups.size() <= MOST_INNER_GROUPS) {
      return groups.stream().map(group -> job1d("BroadcastVectorInner1D", group)).toList();
    }
    return jobs2d(
        "BroadcastVectorInner2D",
        deal(patterns, (int) length, (start, size) -> new Pattern(start, 1, length, size / length)),
        loops::broadcast2d);
  }

  List<Job> vectorOuter(List<Pattern> patterns) {
    if (vectors != Shortcuts.Vectors.ARITHMETIC
        || !isFloatOrHalf()
        || patterns.size() > MOST_OUTER_PATTERNS
        || !patterns.stream().allMatch(each -> each.inner() > 1 && each.length() > 1)) {
      return List.of();
    }
    long wideEnough = (long) Target.WORKERS * loops.width();
    long narrow = patterns.stream().filter(each -> each.inner() < wideEnough).count();
    if (narrow > 0 && narrow < patterns.size()) {
      return List.of();
    }
    String kind = "BroadcastVectorOuter" + (narrow > 0 ? "ByRow1D" : "ByColumn1D");
    return patterns.stream()
        .map(p -> new Job(kind, List.of(p), narrow > 0 ? loops.byRow(p) : loops.byColumn(p), true))
        .toList();
  }

  private boolean isFloatOrHalf() {
    return loops.type() == DataType.FLOAT32 || loops.type() == DataType.FLOAT16;
  }

  private Job job1d(String kind, List<Pattern> stretches) {
    return new Job(kind, stretches, loops.broadcast1d(stretches), true);
  }

  private static List<Job> jobs2d(
      String kind, List<List<Pattern>> byWorker, ToLongFunction<List<Pattern>> cycles) {
    return byWorker.stream()
        .map(share -> new Job(kind, share, cycles.applyAsLong(share), false))
        .toList();
  }

  private interface Part {
    Pattern of(long start, long size);
  }

  /** Deals a tile's stretches out to its workers, cutting one where a worker's share ends. */
  private static List<List<Pattern>> deal(List<Pattern> stretches, int unit, Part part) {
    long[] bounds =
        LinearSplit.bounds(stretches.getLast().end(), unit, LEAST_GRAINS, Target.WORKERS);
    List<List<Pattern>> byWorker = new ArrayList<>();
    int next = 0;
    for (int worker = 0; worker + 1 < bounds.length; worker++) {
      List<Pattern> share = new ArrayList<>();
      for (long start = bounds[worker]; start < bounds[worker + 1]; ) {
        long end = Math.min(stretches.get(next).end(), bounds[worker + 1]);
        share.add(part.of(start, end - start));
        next += end == stretches.get(next).end() ? 1 : 0;
        start = end;
      }
      byWorker.add(share);
    }
    return byWorker;
  }
}
