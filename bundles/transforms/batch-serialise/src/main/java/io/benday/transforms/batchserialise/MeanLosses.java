package io.benday.transforms.batchserialise;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.pass.Compilation;
import io.benday.tensor.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * Spells a mean loss whose samples count unequally as a sum over a total weight. The slices' sums
 * add up, where their means would not.
 */
final class MeanLosses {
  private static final int LABELS = 1;
  private static final int WEIGHTS = 2;
  private static final String IGNORED = "ignore_index";

  private MeanLosses() {}

  static void separate(Compilation compilation, Ways ways) {
    for (Node node : compilation.graph().nodes()) {
      if ((node.is("SoftmaxCrossEntropyLoss") || node.is("NegativeLogLikelihoodLoss"))
          && node.attributes().getString("reduction", "mean").equals("mean")
          && (node.hasInput(WEIGHTS) || node.attributes().has(IGNORED))
          && !ways.of(node).isEmpty()) {
        Expansion.expand(compilation.ops(), compilation.graph(), node, MeanLosses::asQuotient);
      }
    }
  }

  private static List<Value> asQuotient(Expansion parts) {
    Node loss = parts.node();
    List<Value> outputs =
        new ArrayList<>(
            parts
                .op(loss.op(), loss.inputs())
                .with(loss.attributes())
                .with("reduction", "sum")
                .outputs(parts.outputCount()));
    Value total = parts.op("ReduceSum", sampleWeights(parts)).with("keepdims", false).output();
    outputs.set(0, parts.div(outputs.getFirst(), total));
    return outputs;
  }

  /** Labels are clamped, so that the loss itself is the one to report a wrong one. */
  private static Value sampleWeights(Expansion parts) {
    Value labels = parts.cast(parts.input(LABELS), DataType.INT64);
    Value weights = parts.scalarLike(parts.input(0), 1);
    if (parts.has(WEIGHTS)) {
      Value lastClass = parts.scalarLike(labels, parts.shape(WEIGHTS).size() - 1.0);
      weights =
          parts.apply(
              "Gather",
              parts.input(WEIGHTS),
              parts.apply("Clip", labels, parts.scalarLike(labels, 0), lastClass));
    }
    if (!parts.attributes().has(IGNORED)) {
      return weights;
    }
    Value isIgnored = parts.apply("Equal", labels, parts.longs(parts.attributes().getInt(IGNORED)));
    return parts.apply("Where", isIgnored, parts.scalarLike(weights, 0), weights);
  }
}
