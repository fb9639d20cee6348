package io.benday.transforms.recompute;

import io.benday.internal.testing.FixedGoal;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.plugin.Extension;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.Rewritten;
import io.benday.testkit.TransformCheck;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compiles graphs whose backward pass is written out, and whose loss is named {@code loss}. */
final class Training {
  private Training() {}

  static PlainCompilation of(String mode, String text, Extension... more) {
    return PlainCompilation.of(text, more)
        .withOption("autoRecomputation", mode)
        .withTraining(new FixedGoal("loss", Set.of(), "sgd", Map.of(), Set.of()));
  }

  static Rewritten recomputed(String mode, String text, Extension... more) {
    return TransformCheck.of(new Recompute()).on(of(mode, text, more)).andComputesTheSameValues();
  }

  /** Returns the names of the results that are computed twice. */
  static List<String> cloned(Rewritten rewritten) {
    return clonesIn(rewritten.graph()).stream()
        .map(node -> node.output(0).name().replace("Recomputed___", ""))
        .toList();
  }

  static List<Node> clonesIn(Graph graph) {
    return graph.nodes().stream()
        .filter(node -> node.settings().role() == Role.RECOMPUTED)
        .toList();
  }
}
