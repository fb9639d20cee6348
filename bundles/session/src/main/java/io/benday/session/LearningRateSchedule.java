package io.benday.session;

import io.benday.error.InvalidInputException;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What learning rates are multiplied by, as a function of the number of steps taken so far. It has
 * no state of its own, so a resumed run follows it exactly. Immutable. Give one to {@link
 * Optimizer#withSchedule}.
 *
 * <p>A factor must be finite and at least 0, and a period or a total at least 1. Others give an
 * {@link InvalidInputException}.
 */
public final class LearningRateSchedule {
  /** Counts from the end of the warm-up. */
  private sealed interface Curve {
    double at(long step, long warmUpSteps);
  }

  private record Constant() implements Curve {
    @Override
    public double at(long step, long warmUpSteps) {
      return 1;
    }
  }

  private record Stairs(long everySteps, double factor) implements Curve {
    @Override
    public double at(long step, long warmUpSteps) {
      return StrictMath.pow(factor, (double) Math.floorDiv(step, everySteps));
    }
  }

  private record Decline(long totalSteps, boolean cosine) implements Curve {
    @Override
    public double at(long step, long warmUpSteps) {
      double done = Math.min(1, (double) step / Math.max(1, totalSteps - warmUpSteps));
      return cosine ? (1 + StrictMath.cos(Math.PI * done)) / 2 : 1 - done;
    }
  }

  private record Custom(LongToDoubleFunction function) implements Curve {
    @Override
    public double at(long step, long warmUpSteps) {
      return checkedFactor(function.applyAsDouble(step));
    }
  }

  private static final LearningRateSchedule CONSTANT = new LearningRateSchedule(new Constant(), 0);

  private final Curve curve;
  private final long warmUpSteps;

  private LearningRateSchedule(Curve curve, long warmUpSteps) {
    this.curve = curve;
    this.warmUpSteps = warmUpSteps;
  }

  /** Keeps the factor at 1. With {@link #withWarmUp}, it is a warm-up alone. */
  public static LearningRateSchedule constant() {
    return CONSTANT;
  }

  /** Multiplies by the factor after every so many steps. */
  public static LearningRateSchedule step(long everySteps, double factor) {
    return new LearningRateSchedule(
        new Stairs(checkedSteps(everySteps, 1), checkedFactor(factor)), 0);
  }

  /** Multiplies by the factor after each step. */
  public static LearningRateSchedule exponential(double factor) {
    return step(1, factor);
  }

  /** Falls in a straight line to 0, and stays there. The total includes any warm-up. */
  public static LearningRateSchedule linear(long totalSteps) {
    return new LearningRateSchedule(
        new Decline(checkedSteps(totalSteps, 1), /* cosine= */ false), 0);
  }

  /** Falls along half a cosine to 0, and stays there. The total includes any warm-up. */
  public static LearningRateSchedule cosine(long totalSteps) {
    return new LearningRateSchedule(
        new Decline(checkedSteps(totalSteps, 1), /* cosine= */ true), 0);
  }

  /** Takes the factor from a function of the steps taken, which must depend on nothing else. */
  public static LearningRateSchedule of(LongToDoubleFunction factorAtStep) {
    return new LearningRateSchedule(new Custom(factorAtStep), 0);
  }

  /** Rises from {@code 1 / steps} to 1 in the first steps. This schedule starts after those. */
  public LearningRateSchedule withWarmUp(long steps) {
    return new LearningRateSchedule(curve, checkedSteps(steps, 0));
  }

  /** Returns the factor for the step that follows so many others. */
  public double factorAt(long stepsTaken) {
    return stepsTaken < warmUpSteps
        ? (stepsTaken + 1.0) / warmUpSteps
        : curve.at(stepsTaken - warmUpSteps, warmUpSteps);
  }

  private static long checkedSteps(long steps, long least) {
    if (steps < least) {
      throw new InvalidInputException(
          "a schedule's number of steps must be at least " + least + ", not " + steps);
    }
    return steps;
  }

  private static double checkedFactor(double factor) {
    if (!Double.isFinite(factor) || factor < 0) {
      throw new InvalidInputException(
          "a schedule's factor must be a number of at least 0, not " + factor);
    }
    return factor;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LearningRateSchedule schedule
        && curve.equals(schedule.curve)
        && warmUpSteps == schedule.warmUpSteps;
  }

  @Override
  public int hashCode() {
    return 31 * curve.hashCode() + Long.hashCode(warmUpSteps);
  }

  @Override
  public String toString() {
    return curve + (warmUpSteps == 0 ? "" : " after a warm-up of " + warmUpSteps);
  }
}
