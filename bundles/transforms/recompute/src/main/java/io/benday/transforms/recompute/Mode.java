package io.benday.transforms.recompute;

import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import io.benday.plugin.Option;
import java.util.Optional;

/** The rule that chooses what to recompute. */
enum Mode {
  NONE("None"),
  STANDARD("Standard"),
  NORM_ONLY("NormOnly"),
  RECOMPUTE_ALL("RecomputeAll"),
  PIPELINE("Pipeline");

  static final Option<Mode> OPTION = Option.choice("autoRecomputation", NONE);

  private final String spelling;

  Mode(String spelling) {
    this.spelling = spelling;
  }

  /** Returns the mode that was asked for, or nothing where the graph has no backward pass. */
  static Optional<Mode> of(Compilation compilation) {
    return compilation
        .training()
        .filter(goal -> goal.part() != TrainingGoal.Part.APPLY)
        .map(_ -> compilation.options().get(OPTION));
  }

  @Override
  public String toString() {
    return spelling;
  }
}
