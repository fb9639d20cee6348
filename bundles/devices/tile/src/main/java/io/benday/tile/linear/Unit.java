package io.benday.tile.linear;

import static io.benday.tile.Target.WORKERS;

import io.benday.tensor.DataType;
import io.benday.tile.Target;

/** What a tile can multiply with, and the cycles that each takes. The manual gives the sources. */
enum Unit {
  /** The matrix unit. A pass loads one block of the right operand and streams all rows past it. */
  AMP("ConvPartialAmp") {
    @Override
    long cycles(Target target, DataType type, Work work) {
      int cyclesPerRow = type == DataType.FLOAT16 ? 4 : 8;
      int summedPerPass = type == DataType.FLOAT16 ? 16 : 8;
      int macsPerRow = cyclesPerRow * target.macsPerCycle(type);
      long passes =
          work.groups
              * Math.ceilDiv(work.summed, summedPerPass)
              * Math.ceilDiv(work.columns, macsPerRow / summedPerPass);
      long weightLoad = macsPerRow / target.vectorWidth(type);
      long worker = 38 + cyclesPerRow * (Math.ceilDiv(work.rows, WORKERS) - 3);
      return START_CYCLES + passes * (weightLoad + 25 + WORKERS * worker);
    }
  },

  /**
   * Vector multiply-adds, which win where a pass would be mostly empty, as in depthwise filters.
   */
  VECTOR("ConvPartialMac") {
    @Override
    long cycles(Target target, DataType type, Work work) {
      return dotProducts(work, Math.ceilDiv(work.summed, target.vectorWidth(type)));
    }
  },

  /** One element at a time, for the types that the hardware has no multiply-add for. */
  SCALAR("ConvPartialScalar") {
    @Override
    long cycles(Target target, DataType type, Work work) {
      return dotProducts(work, work.summed * (type.byteSize() == Long.BYTES ? 32 : 4));
    }
  };

  /** A block as matrix products: positions count as rows, and taps as part of the summed axis. */
  record Work(long groups, long rows, long columns, long summed) {
    static Work of(Contraction sum, long[] block) {
      long rows = block[Contraction.ROWS];
      long summed = block[Contraction.SUMMED];
      for (int slide = 0; slide < sum.slides().size(); slide++) {
        rows *= block[Contraction.positionAxis(slide)];
        summed *=
            Math.ceilDiv(block[Contraction.tapAxis(slide)], sum.slides().get(slide).divisor());
      }
      return new Work(block[Contraction.GROUPS], rows, block[Contraction.COLUMNS], summed);
    }
  }

  private static final long START_CYCLES = 50;

  final String vertex;

  Unit(String vertex) {
    this.vertex = vertex;
  }

  abstract long cycles(Target target, DataType type, Work work);

  static Unit fastest(Target target, DataType type, Work work) {
    if (type != DataType.FLOAT32 && type != DataType.FLOAT16) {
      return SCALAR;
    }
    return AMP.cycles(target, type, work) <= VECTOR.cycles(target, type, work) ? AMP : VECTOR;
  }

  private static long dotProducts(Work work, long cyclesEach) {
    long perWorker = Math.ceilDiv(work.groups * work.rows * work.columns, WORKERS);
    return START_CYCLES + WORKERS * (38 + perWorker * (6 + cyclesEach));
  }
}
