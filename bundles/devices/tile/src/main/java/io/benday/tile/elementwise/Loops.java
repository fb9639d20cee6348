package io.benday.tile.elementwise;

import io.benday.tensor.DataType;
import io.benday.tile.Target;
import java.util.List;

/** Estimates the cycles of a formula's vertices. They are a worker's, unless the form is 1D. */
record Loops(DataType type, int width, int cyclesPerVector) {
  private static final int SUPERVISOR_CYCLES = 11;
  private static final int FLOAT_SETUP_1D = 29;
  private static final int OTHER_SETUP_1D = 26;
  private static final int SETUP_2D = 5;
  private static final int BROADCAST_SETUP_1D = 20;
  private static final int BROADCAST_SETUP_2D = 18;
  private static final int BROADCAST_STRETCH_SETUP = 4;

  Loops(Target target, Formula formula) {
    this(
        formula.operandType(),
        target.vectorWidth(formula.operandType()),
        formula.cyclesPerVector());
  }

  long dense1d(long size) {
    int setup = type == DataType.FLOAT32 ? FLOAT_SETUP_1D : OTHER_SETUP_1D;
    return onAllWorkers(setup + cyclesPerVector * vectors(share(size)));
  }

  long dense2d(List<Pattern> stretches) {
    return SETUP_2D
        + cyclesPerVector * stretches.stream().mapToLong(each -> vectors(each.size())).sum();
  }

  /** Each stretch is shared out among the workers. */
  long broadcast1d(List<Pattern> stretches) {
    long loops = stretches.stream().mapToLong(each -> broadcastLoop(share(each.size()))).sum();
    return onAllWorkers(
        BROADCAST_SETUP_1D + BROADCAST_STRETCH_SETUP * (stretches.size() - 1L) + loops);
  }

  long broadcast2d(List<Pattern> stretches) {
    return BROADCAST_SETUP_2D
        + stretches.stream()
            .mapToLong(each -> BROADCAST_STRETCH_SETUP + broadcastLoop(each.size()))
            .sum();
  }

  /** Each worker takes whole rows, a row being the results that one element serves. */
  long byRow(Pattern pattern) {
    long rows = share(pattern.length() * pattern.outer());
    return onAllWorkers(BROADCAST_SETUP_1D + rows * broadcastLoop(pattern.inner()));
  }

  /** Each worker takes its share of every row. */
  long byColumn(Pattern pattern) {
    long rows = pattern.length() * pattern.outer();
    return onAllWorkers(BROADCAST_SETUP_1D + rows * broadcastLoop(share(pattern.inner())));
  }

  /** An operand that stays in a register saves a load, unless it serves only one vector. */
  private long broadcastLoop(long size) {
    return Math.max(cyclesPerVector, (cyclesPerVector - 1) * vectors(size));
  }

  private long vectors(long size) {
    return Math.ceilDiv(size, width);
  }

  private static long share(long size) {
    return Math.ceilDiv(size, Target.WORKERS);
  }

  private static long onAllWorkers(long workerCycles) {
    return SUPERVISOR_CYCLES + Target.WORKERS * workerCycles;
  }
}
