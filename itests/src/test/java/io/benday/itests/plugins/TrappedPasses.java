package io.benday.itests.plugins;

import io.benday.pass.Compilation;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A pattern and a transform that do what a test tells them to. */
final class TrappedPasses {
  private TrappedPasses() {}

  /** Is offered each {@code Mul}. */
  record Rewriter(Trap trap, BiFunction<Match, Patch, Outcome> action) implements Pattern {
    @Override
    public PatternLevel level() {
      return trap.pass("level", PatternLevel.DEFAULT);
    }

    @Override
    public Matcher root() {
      return trap.pass("root", Matcher.op("Mul"));
    }

    @Override
    public Outcome rewrite(Match match, Patch patch) {
      return trap.pass("rewrite", action.apply(match, patch));
    }
  }

  record Editor(String name, Trap trap, Phase phase, Set<String> after, Consumer<Compilation> edit)
      implements Transform {
    @Override
    public Set<Phase> phases() {
      return trap.pass("phases", Set.of(phase));
    }

    @Override
    public Set<String> follows() {
      return trap.pass("follows", after);
    }

    @Override
    public void apply(Compilation compilation) {
      edit.accept(trap.pass("apply", compilation));
    }
  }
}
