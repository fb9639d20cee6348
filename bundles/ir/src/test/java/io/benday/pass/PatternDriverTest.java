package io.benday.pass;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.exactly;
import static io.benday.pass.Matcher.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.RunFailedException;
import io.benday.ir.Value;
import io.benday.other.Stranger;
import io.benday.pass.ToyCompilation.Rule;
import io.benday.plugin.Options;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternDriverTest {
  private static final Matcher X = any();
  private static final Rule CANCEL =
      rule("Cancel", op("Neg").fedBy(op("Neg").fedBy(X)), (match, _) -> match.value(X));
  private static final String TWO_NEGATIONS = "a = Neg(x); y = Neg(a); output y";

  private static Rule rule(String name, Matcher root, BiFunction<Match, Patch, Value> result) {
    return new Rule(
        name,
        root,
        (match, patch) -> patch.replace(match.root().output(0), result.apply(match, patch)));
  }

  private static Rule onNeg(String name, BiFunction<Value, Patch, Value> result) {
    return rule(name, op("Neg").fedBy(X), (match, patch) -> result.apply(match.value(X), patch));
  }

  private static String negations(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "v" + (i + 1) + " = Neg(" + (i == 0 ? "x" : "v" + i) + ")")
        .collect(Collectors.joining(";", "", "; output y = v" + count));
  }

  @Test
  void rewritesWhatItEmitsAndRemovesWhatDies() {
    Rule toNeg =
        rule(
            "ToNeg", op("Mul").fedBy(X, exactly(-1)), (m, patch) -> patch.apply("Neg", m.value(X)));
    String graph = "constant c: float32[] = [-1]; a = Neg(x); y = Mul(a, c); output y";
    assertThat(ToyCompilation.of(graph, toNeg, CANCEL).rewritten()).isEqualTo("output y = x");
  }

  @Test
  void keepsAnInnerValueThatIsAnOutput() {
    assertThat(ToyCompilation.of(TWO_NEGATIONS + "; output a", CANCEL).rewritten())
        .isEqualTo("a = Neg(x); output y = x; output a");
  }

  @Test
  void spreadsTypesThatARewriteSettles() {
    Rule tighten = rule("Tighten", op("Loose").fedBy(X), (match, _) -> match.value(X));
    assertThat(
            ToyCompilation.of("a = Loose(x); b = Neg(a); y = Relu(b); output y", tighten)
                .rewritten())
        .isEqualTo("b = Neg(x); y = Relu(b); output y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"@role=backward", "@stage=1", "; b = Relu(x); order b before a"})
  void doesNotMatchAcrossSettingsOrConstraints(String difference) {
    String graph = "a = Neg(x) " + difference + "; y = Neg(a); output y";
    assertThat(ToyCompilation.of(graph, CANCEL).rewritten()).contains("y = Neg(a)");
  }

  @Test
  void neitherBypassesNorEmitsAnOverridingOp() {
    assertThat(ToyCompilation.of(TWO_NEGATIONS, CANCEL, new Stranger("Neg")).rewritten())
        .isEqualTo(TWO_NEGATIONS);
    Rule toMul = onNeg("ToMul", (x, patch) -> patch.scale(x, -1));
    assertThat(ToyCompilation.of(TWO_NEGATIONS, toMul, new Stranger("Mul")).rewritten())
        .isEqualTo(TWO_NEGATIONS);
  }

  @Test
  void discardsWhatWasEmittedBeforeSomethingProvedUnknownOrMissing() {
    Rule unknown =
        onNeg("Unknown", (x, patch) -> patch.scale(patch.scale(x, 2), (double) x.shape().size()));
    Rule missing = onNeg("Missing", (x, patch) -> patch.apply("Absent", patch.scale(x, 2)));
    assertThat(ToyCompilation.of("y = Neg(z); output y", unknown, missing).rewritten())
        .isEqualTo("y: float32[?] = Neg(z); output y");
  }

  @Test
  void obeysThePatternsChosenAndTheMostRewrites() {
    Patterns usual = Patterns.of(PatternLevel.DEFAULT);
    assertThat(
            ToyCompilation.of(TWO_NEGATIONS, CANCEL)
                .with(Options.NONE, usual.disable("Cancel"))
                .rewritten())
        .isEqualTo(TWO_NEGATIONS);
    assertThat(
            ToyCompilation.of(negations(4), CANCEL)
                .with(Options.NONE.with("maxRewrites", "1"), usual)
                .rewritten())
        .isEqualTo("v3 = Neg(x); v4 = Neg(v3); output y = v4");
  }

  @Test
  void namesPatternsThatUndoEachOther() {
    Rule there = onNeg("There", (x, patch) -> patch.apply("Relu", x));
    Rule back = rule("Back", op("Relu").fedBy(X), (m, patch) -> patch.apply("Neg", m.value(X)));
    assertThatThrownBy(ToyCompilation.of(TWO_NEGATIONS, there, back)::rewritten)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("not settled", "There of bundle", "Back of bundle");
  }

  @Test
  void blamesAPatternThatThrowsOrGivesTheWrongType() {
    Rule throwing = onNeg("Bad", (x, _) -> x.producer().orElseThrow().output(0));
    Rule mistyped = onNeg("Bad", (_, patch) -> patch.longs(1, 2));
    for (Rule bad : List.of(throwing, mistyped)) {
      assertThatThrownBy(ToyCompilation.of(TWO_NEGATIONS, bad)::rewritten)
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("Neg node for 'a'", "pattern Bad of bundle");
    }
  }

  @Test
  void rewritesAChainOfAHundredThousand() {
    assertThat(ToyCompilation.of(negations(100_000), CANCEL).rewritten()).isEqualTo("output y = x");
  }
}
