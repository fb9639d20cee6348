package io.benday.transforms.recompute;

import io.benday.error.InvalidInputException;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Recomputation;

/** Reads the marks on nodes. */
final class Marks {
  private Marks() {}

  static boolean isRecompute(Node node) {
    return node.settings().recomputation() == Recomputation.RECOMPUTE;
  }

  static boolean isCheckpoint(Node node) {
    return node.settings().recomputation() == Recomputation.CHECKPOINT;
  }

  /** Goes by ONNX's way of naming them, which other domains and plug-ins follow. */
  static boolean isNorm(Node node) {
    return node.op().type().endsWith("Normalization") || node.is("LRN");
  }

  /** An automatic mode takes checkpoints from the user, but chooses what to recompute itself. */
  static void refuseManual(Graph graph, Mode mode) {
    for (Node node : graph.nodes()) {
      if (isRecompute(node)) {
        throw new InvalidInputException(
            ("%s is marked for recomputation, which cannot be mixed with autoRecomputation=%s;"
                    + " remove the marks, or set autoRecomputation=None")
                .formatted(node, mode));
      }
    }
  }
}
