package io.benday.tile.reduce;

import io.benday.tensor.DataType;
import io.benday.tile.Target;

/** The cycles of vertices that sweep over rows, with the figures of poplibs' reductions. */
public final class ReduceCycles {
  /** Worker cycles for each vector that is added, multiplied or compared. */
  public static final int PLAIN = 6;

  /** Worker cycles for each vector that needs a further instruction, as a square does. */
  public static final int COMPOUND = 9;

  private static final int PER_VERTEX = 33;
  private static final int PER_REDUCTION = 28;
  private static final int PER_ROW = 10;

  private ReduceCycles() {}

  /** Returns the tile cycles of a vertex whose work the six workers share evenly. */
  public static long of(long reductions, long rows, long vectors, int perVector) {
    long work = PER_REDUCTION * reductions + PER_ROW * rows + perVector * vectors;
    return Target.WORKERS * (PER_VERTEX + Math.ceilDiv(work, Target.WORKERS));
  }

  public static long vectors(Target target, DataType type, long elements) {
    return Math.ceilDiv(elements, target.vectorWidth(type));
  }
}
