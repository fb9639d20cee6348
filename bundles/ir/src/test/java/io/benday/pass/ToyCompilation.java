package io.benday.pass;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.op.Verifier;
import io.benday.ops.toy.ToyOp;
import io.benday.plugin.Extension;
import io.benday.plugin.Options;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** A compilation over the toy ops, of statements parted by semicolons that may read x and z. */
record ToyCompilation(Graph graph, OpCatalog ops, Options options, Patterns patterns)
    implements Compilation {
  /** A pattern made of its parts. */
  record Rule(String name, Matcher root, BiFunction<Match, Patch, Outcome> rewrite)
      implements Pattern {
    @Override
    public PatternLevel level() {
      return PatternLevel.DEFAULT;
    }

    @Override
    public Outcome rewrite(Match match, Patch patch) {
      return rewrite.apply(match, patch);
    }
  }

  static ToyCompilation of(String statements, Extension... extensions) {
    Graph graph =
        GraphText.parse(
            "input x: float32[2]\ninput z: float32[?]\n" + statements.replace(';', '\n'));
    OpCatalog ops = ToyOp.catalog(extensions);
    ops.inferTypes(graph);
    return new ToyCompilation(graph, ops, Options.NONE, Patterns.of(PatternLevel.DEFAULT));
  }

  ToyCompilation with(Options newOptions, Patterns newPatterns) {
    return new ToyCompilation(graph, ops, newOptions, newPatterns);
  }

  /** Runs the driver, and returns the statements after the inputs, less the commonest type. */
  String rewritten() {
    PatternDriver.run(this);
    Verifier.verify(graph, ops);
    return GraphText.print(graph)
        .lines()
        .skip(3)
        .collect(Collectors.joining("; "))
        .replace(": float32[2]", "");
  }

  @Override
  public Optional<TrainingGoal> training() {
    return Optional.empty();
  }

  @Override
  public String deviceName() {
    return "toy";
  }

  @Override
  public boolean deviceHasKernel(Node node) {
    return false;
  }
}
