package io.benday.tile.linear;

import static io.benday.tile.ExchangeModel.SYNC_CYCLES;
import static io.benday.tile.ExchangeModel.exchangeCycles;
import static io.benday.tile.linear.Contraction.LEADING;

import io.benday.tensor.DataType;
import io.benday.tile.Target;
import java.util.List;

/** Predicts what the engine will charge for a split of a contraction, on the busiest tile. */
final class Estimator {
  /**
   * @param runs how many stretches of memory the tile's operands come in
   * @param resultStays whether the result is left on the tiles that compute it
   */
  record Estimate(long cycles, long bytes, long runs, Unit unit, boolean resultStays) {}

  /** A block of an operand, and how many runs of that operand it is. */
  private record Part(long size, long runs) {}

  private final Target target;
  private final int tileCount;
  private final Contraction sum;
  private final DataType partials;
  private final long[] sizes;
  private final Cutter ofLeft;
  private final Cutter ofRight;
  private final Cutter ofResult;

  Estimator(Target target, int tileCount, Contraction sum) {
    this.target = target;
    this.tileCount = tileCount;
    this.sum = sum;
    partials = Contraction.partialsOf(sum.type());
    sizes = sum.sizes();
    ofLeft = new Cutter(sum, Operand.LEFT);
    ofRight = new Cutter(sum, Operand.RIGHT);
    ofResult = new Cutter(sum, Operand.RESULT);
  }

  /** Takes the number of tiles and of serial steps that each axis is split over. */
  Estimate of(int[] tiles, int[] steps) {
    long[] block = new long[sizes.length];
    long summingTiles = 1;
    long summingSteps = 1;
    long rounds = 1;
    long perRound = 1;
    boolean rightIsShared = false;
    for (int axis = 0; axis < sizes.length; axis++) {
      block[axis] = Math.ceilDiv(sizes[axis], (long) tiles[axis] * steps[axis]);
      if (Contraction.isSummed(axis)) {
        summingTiles *= tiles[axis];
        summingSteps *= steps[axis];
      } else {
        rounds *= steps[axis];
        perRound *= Math.ceilDiv(sizes[axis], steps[axis]);
        rightIsShared |=
            tiles[axis] > 1 && axis != Contraction.GROUPS && axis != Contraction.COLUMNS;
      }
    }
    Part left = ofLeft.part(block);
    Part right = ofRight.part(block);
    Part result = ofResult.part(block);
    Unit.Work work = Unit.Work.of(sum, block);
    Unit unit = Unit.fastest(target, sum.type(), work);
    int width = sum.type().byteSize();

    // Weights are made for the plan, so a block that one tile needs is there already.
    long fetched = (left.size + (rightIsShared ? right.size : 0)) * width;
    long step = SYNC_CYCLES + exchangeCycles(fetched) + unit.cycles(target, sum.type(), work);
    long made = result.size * partials.byteSize();
    long bytes = (left.size + right.size) * width + made;
    long share = Spread.largest(target, sum.type(), perRound, tileCount);
    boolean direct = summingTiles * summingSteps == 1;
    boolean stays =
        direct && (result.runs == 1 || result.size * width >= result.runs * Spread.LEAST_BYTES);
    long finish = 0;
    if (!direct) {
      long gathered = summingTiles * share * partials.byteSize();
      finish =
          SYNC_CYCLES
              + exchangeCycles(Math.max(made, gathered))
              + new PartialsVertex(partials, summingTiles, share).cycles(target);
      bytes = Math.max(bytes, made + gathered);
    } else if (!stays) {
      finish = SYNC_CYCLES + exchangeCycles(Math.max(result.size, share) * width);
    }
    long runs = summingSteps * (left.runs + right.runs) + result.runs;
    return new Estimate(rounds * (summingSteps * step + finish), bytes, rounds * runs, unit, stays);
  }

  /** Cuts blocks from one operand. */
  private static final class Cutter {
    private final int[] axes;
    private final long[] dims;
    private final List<Slide> halos;

    Cutter(Contraction sum, Operand operand) {
      axes = sum.axesOf(operand);
      dims = sum.dims(operand);
      halos = operand == Operand.LEFT ? sum.slides() : List.of();
    }

    Part part(long[] block) {
      long size = 1;
      long runs = 1;
      boolean broken = false;
      for (int at = axes.length - 1; at >= 0; at--) {
        long length = block[axes[at]];
        if (at >= LEADING && !halos.isEmpty()) {
          length = halos.get(at - LEADING).reach(length, block[Contraction.tapAxis(at - LEADING)]);
        }
        size *= length;
        runs *= broken ? length : 1;
        broken |= length < dims[at];
      }
      return new Part(size, runs);
    }
  }
}
