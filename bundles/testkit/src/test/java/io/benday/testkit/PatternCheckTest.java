package io.benday.testkit;

import static io.benday.pass.Matcher.op;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import org.junit.jupiter.api.Test;

class PatternCheckTest {
  /** Wrongly takes two doublings for one, unless the inner is shared. */
  private static final class DropOne implements Pattern {
    private static final Matcher INNER = op(new Twice().id());

    @Override
    public PatternLevel level() {
      return PatternLevel.ALL;
    }

    @Override
    public Matcher root() {
      return op(new Twice().id()).fedBy(INNER);
    }

    @Override
    public Outcome rewrite(Match match, Patch patch) {
      return match.isSelfContained()
          ? patch.replace(match.root().output(0), match.value(INNER))
          : Outcome.declined("it is shared");
    }
  }

  private static Rewritten rewritten(String more) {
    String text = "input x: float32[n]\na = test::Twice(x)\ny = test::Twice(a)\noutput y\n";
    return PatternCheck.of(new DropOne()).on(PlainCompilation.of(text + more, new Twice()));
  }

  @Test
  void comparesStructureButNotNames() {
    rewritten("").rewritesTo("y = test::Twice(x)").rewritesTo("q = test::Twice(x)\noutput y = q");
    assertThatThrownBy(() -> rewritten("").rewritesTo("y = test::Twice(x) more=1"))
        .isInstanceOf(AssertionError.class)
        .hasMessageFindingMatch("missing: .*Twice.*more=1\nunexpected: .*Twice");
  }

  @Test
  void findsARewriteThatChangesValues() {
    assertThatThrownBy(rewritten("")::andComputesTheSameValues)
        .hasMessageContaining("output 'y', element 0");
  }

  @Test
  void declinesNeedsTheReasonAndNoChange() {
    rewritten("output a").declines("shared");
    assertThatThrownBy(() -> rewritten("output a").declines("other"))
        .hasMessageContaining("shared");
    assertThatThrownBy(() -> rewritten("").declines("shared")).isInstanceOf(AssertionError.class);
  }
}
