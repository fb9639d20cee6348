package io.benday.devices.ipusim.layout;

import io.benday.ir.Value;
import io.benday.tile.lowering.TileKernel;
import java.util.Comparator;

/** A kernel that prefers a layout for an input, and the route by which a tensor gets there. */
final class Candidate {
  static final Comparator<Candidate> BEST_FIRST =
      Comparator.<Candidate>comparingDouble(candidate -> -candidate.priority)
          .thenComparingLong(candidate -> -candidate.covered())
          .thenComparingInt(candidate -> candidate.placeInSchedule);

  final TileKernel kernel;
  final Value.Use use;
  final Route route;

  private final double priority;
  private final int placeInSchedule;

  /** Counted only where it has a tie to break, as that may take a pass over the elements. */
  private long covered = -1;

  Candidate(TileKernel kernel, double priority, Value.Use use, Route route, int placeInSchedule) {
    this.kernel = kernel;
    this.priority = priority;
    this.use = use;
    this.route = route;
    this.placeInSchedule = placeInSchedule;
  }

  private long covered() {
    if (covered < 0) {
      covered = route.covered();
    }
    return covered;
  }
}
