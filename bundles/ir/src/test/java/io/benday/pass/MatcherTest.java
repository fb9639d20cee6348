package io.benday.pass;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.near;
import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatcherTest {
  private static final Matcher X = any();

  /** Returns what X is bound to in each match, declining all so that the search goes on. */
  private static List<String> bindings(Matcher root, String statements) {
    List<String> names = new ArrayList<>();
    ToyCompilation.Rule spy =
        new ToyCompilation.Rule(
            "Spy",
            root,
            (match, _) -> {
              names.add(match.value(X).name());
              return Outcome.declined("just looking");
            });
    PatternDriver.run(ToyCompilation.of(statements, spy));
    return names;
  }

  @Test
  void aMatcherUsedTwiceBindsOneValue() {
    assertThat(bindings(op("Mul").fedBy(X, X), "a = Mul(x, z); b = Mul(z, z)"))
        .containsExactly("z");
  }

  @Test
  void triesBothOrdersOnlyWhereAsked() {
    assertThat(bindings(op("Add").fedBy(X), "a = Add(x, z)")).containsExactly("x");
    assertThat(bindings(op("Add").fedByInAnyOrder(X, any()), "a = Add(x, z)"))
        .containsExactly("x", "z");
  }

  @Test
  void backtracksIntoAnEarlierInput() {
    Matcher root = op("Mul").fedBy(op("Add").fedByInAnyOrder(X, any()), X);
    assertThat(bindings(root, "a = Add(x, z); b = Mul(a, z)")).containsExactly("z");
  }

  @Test
  void triesEachAlternative() {
    Matcher root = op("Relu").fedBy(oneOf(op("Neg").fedBy(X), X));
    assertThat(bindings(root, "a = Neg(x); b = Relu(a)")).containsExactly("x", "a");
  }

  @Test
  void aTestOfWhatIsNotYetKnownFails() {
    Matcher root = op("Neg").fedBy(X).where(value -> value.shape().size() > 0);
    assertThat(bindings(root, "a = Neg(z); b = Neg(x)")).containsExactly("x");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          constant c: float32[] = [1.41421]       | 1
          constant c: bfloat16[1] = [1.41421]     | 1
          constant c: float32[] = [1.41]          | 0
          constant c: int64[] = [1]               | 0
          constant c: float32[2] = [1.41421, 1]   | 0
          variable c: float32[] = [1.41421]       | 0
          """)
  void nearNeedsAConstantOfOneCloseElement(String source, int matches) {
    assertThat(bindings(op("Mul").fedBy(X, near(Math.sqrt(2))), source + "; a = Mul(x, c)"))
        .hasSize(matches);
  }
}
