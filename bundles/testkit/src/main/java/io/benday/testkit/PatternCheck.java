package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import io.benday.pass.Pattern;
import io.benday.pass.PatternDriver;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks a pattern as text in, text out. The graph is verified after every rewrite.
 *
 * {@snippet :
 * PatternCheck.of(new MergeTransposes())
 *     .on("""
 *         input x: float32[2,3,4]
 *         a = Transpose(x) perm=[1,2,0]
 *         y = Transpose(a) perm=[0,2,1]
 *         output y
 *         """)
 *     .rewritesTo("y = Transpose(x) perm=[1,0,2]")
 *     .andComputesTheSameValues();
 * }
 */
public final class PatternCheck {
  private final List<Pattern> patterns;

  private PatternCheck(List<Pattern> patterns) {
    this.patterns = patterns;
  }

  /** Starts a check of one pattern, or of several together. No other pattern runs. */
  public static PatternCheck of(Pattern... patterns) {
    return new PatternCheck(List.of(patterns));
  }

  /** Applies the patterns to a graph in the text form. */
  public Rewritten on(String graphText) {
    return on(PlainCompilation.of(graphText));
  }

  /**
   * Applies the patterns where they need options or further ops: see {@link PlainCompilation}. It
   * edits the compilation's graph.
   */
  public Rewritten on(Compilation compilation) {
    Verifier.verify(compilation.graph(), compilation.ops());
    Graph before = compilation.graph().copy();
    List<String> reasons = new ArrayList<>();
    PatternDriver.run(
        compilation,
        patterns,
        (_, _, outcome) -> {
          outcome.reasonDeclined().ifPresent(reasons::add);
          Verifier.verify(compilation.graph(), compilation.ops());
        });
    return new Rewritten(compilation.ops(), before, compilation.graph(), reasons);
  }
}
