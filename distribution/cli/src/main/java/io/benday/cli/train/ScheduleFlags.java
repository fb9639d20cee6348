package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.error.InvalidInputException;
import io.benday.session.LearningRateSchedule;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how the learning rate changes from step to step. */
public final class ScheduleFlags implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final String KINDS = "constant, linear, cosine, step or exponential";
  private static final double DEFAULT_STEP_FACTOR = 0.1;

  @Option(
      names = "--schedule",
      order = 45,
      paramLabel = "KIND",
      description = "How the learning rate falls: " + KINDS + ". Default: constant.")
  @Nullable String kind;

  @Option(
      names = "--schedule-steps",
      order = 46,
      paramLabel = "N",
      description =
          "The step at which linear and cosine reach 0 (default: the run's end), or the steps"
              + " between two falls of step (default: an epoch).")
  @Nullable Long steps;

  @Option(
      names = "--schedule-factor",
      order = 47,
      paramLabel = "X",
      description = "What each fall multiplies by: for step (default: 0.1) and exponential.")
  @Nullable Double factor;

  @Option(
      names = "--warm-up-steps",
      order = 48,
      paramLabel = "N",
      description = "Raise the learning rate evenly over the first N steps.")
  @Nullable Long warmUpSteps;

  public LearningRateSchedule schedule(long stepsPerEpoch, long totalSteps) {
    String name = Objects.requireNonNullElse(kind, "constant");
    try {
      LearningRateSchedule schedule = named(name, stepsPerEpoch, totalSteps);
      return warmUpSteps == null ? schedule : schedule.withWarmUp(warmUpSteps);
    } catch (InvalidInputException e) {
      throw e.at("--schedule " + name);
    }
  }

  private LearningRateSchedule named(String name, long stepsPerEpoch, long totalSteps) {
    LearningRateSchedule schedule =
        switch (name) {
          case "constant" -> LearningRateSchedule.constant();
          case "linear" ->
              LearningRateSchedule.linear(Objects.requireNonNullElse(steps, totalSteps));
          case "cosine" ->
              LearningRateSchedule.cosine(Objects.requireNonNullElse(steps, totalSteps));
          case "step" ->
              LearningRateSchedule.step(
                  Objects.requireNonNullElse(steps, stepsPerEpoch),
                  Objects.requireNonNullElse(factor, DEFAULT_STEP_FACTOR));
          case "exponential" -> LearningRateSchedule.exponential(requiredFactor());
          default -> throw new InvalidInputException("the kinds are " + KINDS);
        };
    require(
        steps == null || name.matches("linear|cosine|step"),
        "--schedule-steps is for linear, cosine and step");
    require(
        factor == null || name.matches("step|exponential"),
        "--schedule-factor is for step and exponential");
    return schedule;
  }

  private double requiredFactor() {
    if (factor == null) {
      throw new InvalidInputException("give each step's factor, like --schedule-factor 0.999");
    }
    return factor;
  }

  /** Returns whether the learning rate of every step follows from the number of epochs. */
  boolean spansTheRun() {
    return steps == null && ("linear".equals(kind) || "cosine".equals(kind));
  }

  void addTo(Settings settings) {
    settings
        .with("--schedule", kind)
        .with("--schedule-steps", steps)
        .with("--schedule-factor", factor)
        .with("--warm-up-steps", warmUpSteps);
  }
}
