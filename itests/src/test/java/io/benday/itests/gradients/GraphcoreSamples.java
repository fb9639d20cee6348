package io.benday.itests.gradients;

import io.benday.ir.Attribute;
import io.benday.ir.GraphText;
import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class GraphcoreSamples extends Samples {
  GraphcoreSamples() {
    for (String reduction : List.of("None", "Sum", "Mean")) {
      add(graphcore("L1").with("lambda", 0.5f).with("reduction", reduction).on(spread(2, 3)));
      add(graphcore("IdentityLoss").with("reduction", reduction).on(spread(2, 3)));
      OpCheck nll = graphcore("Nll").with("reduction", reduction).with("ignoreIndex", 1);
      Tensor labels = Tensor.of(new int[] {2, 1, 0, 2}, 2, 2);
      add(nll.on(positive(2, 2, 3), labels));
      add(nll.with("inputIsLogProbability", true).on(spread(2, 2, 3), labels));
    }
    add(graphcore("Scale").with("scale", -1.5f).on(spread(2, 3)));
    add(graphcore("Gelu").on(spread(2, 3)));
    add(
        graphcore("GroupNormalization")
            .outputs(3)
            .with("num_groups", 2)
            .on(spread(2, 4, 3), positive(4), spread(4)));
    noGradient("it is there to stop gradients", "ai.graphcore::Detach");
    addArithmetic();
    addMovement();
  }

  private void addArithmetic() {
    for (String op : List.of("GeluErf", "Swish", "Expm1", "Log1p", "Round", "NearbyInt")) {
      add(graphcore(op).on(positive(2, 3)));
    }
    for (String op : List.of("Atan2", "Fmod", "Remainder")) {
      add(graphcore(op).on(spread(2, 3), spread(3)));
    }
    add(graphcore("ScaledAdd").with("scale0", 0.5f).on(spread(2, 3), spread(3), null, spread(1)));
    add(graphcore("IncrementMod").with("increment", 5f).with("modulus", 3f).on(spread(4)));
    add(
        graphcore("LSTM")
            .outputs(2)
            .on(spread(2, 1, 1), spread(4, 3, 2), spread(4, 2), spread(2, 1, 2)));
    Attribute callee =
        new Attribute.OfGraph(GraphText.parse("input x: float64[3]\ny = Mul(x, x)\noutput y"));
    add(graphcore("Call").with("callee", callee).on(spread(3)));
    for (String op : List.of("And", "Or", "Xor", "Xnor", "Not")) {
      noGradient(NO_FLOAT_RESULT, "ai.graphcore::Bitwise" + op);
    }
    noGradient(NO_FLOAT_RESULT, "ai.graphcore::Bucketize");
  }

  private void addMovement() {
    Tensor x = spread(3, 4);
    for (String op : List.of("Nop", "Sort", "ReduceMedian")) {
      add(graphcore(op).on(x));
    }
    add(graphcore("PrintTensor").on(spread(1)));
    add(graphcore("ShapedDropout").with("shape", new long[] {3, 1}).on(x));
    add(graphcore("Reshape").with("shape", new long[] {2, -1}).on(x));
    add(graphcore("Reverse").with("dimensions", new long[] {1}).on(x));
    add(graphcore("Subsample").with("strides", new long[] {2, 3}).on(x));
    add(graphcore("Slice").with("starts", new long[] {1}).with("ends", new long[] {3}).on(x));
    add(graphcore("DepthToSpace").with("blocksize", 2).on(spread(1, 4, 1, 2)));
    for (String op : List.of("DynamicSlice", "DynamicZero", "DynamicUpdate", "DynamicAdd")) {
      OpCheck window =
          graphcore(op).with("axes", new long[] {1, 0}).with("sizes", new long[] {2, 1});
      add(window.on(x, longs(1, 2), op.equals("DynamicZero") ? null : spread(1, 2)));
    }
    for (int zeroUnused = 0; zeroUnused <= 1; zeroUnused++) {
      add(
          graphcore("SequenceSlice")
              .with("zeroUnused", zeroUnused)
              .on(x, spread(4, 4), longs(2, 1), longs(1, 2), longs(0, 3)));
    }
  }

  private static OpCheck graphcore(String type) {
    return OpCheck.of(new OpId("ai.graphcore", type, 1));
  }
}
