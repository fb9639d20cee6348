package io.benday.ops.attention;

import static io.benday.internal.testing.TestData.wave;

import io.benday.ir.Attribute;
import io.benday.ir.GraphText;
import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** Expected values are PyTorch's. */
class FlexAttentionTest {
  private static final OpCheck FLEX =
      OpCheck.of(new OpId("ai.onnx.preview", "FlexAttention", 1))
          .on(wave(1, 2, 1, 2), wave(1, 1, 3, 2), wave(1, 1, 3, 1));

  @Test
  void subgraphsChangeTheScoresAndTheWeights() {
    FLEX.with("score_mod", modifier("Neg(x)"))
        .with("prob_mod", modifier("Mul(x, x)"))
        .gives(Tensor.of(new float[] {0.004824f, -0.159845f}, 1, 2, 1, 1));
  }

  @Test
  void aSubgraphMustKeepTheShape() {
    FLEX.with("score_mod", modifier("ReduceMax(x)")).isRejected("score_mod must give one");
  }

  private static Attribute modifier(String formula) {
    return new Attribute.OfGraph(
        GraphText.parse("input x: float32[1,2,1,3]\ny = " + formula + "\noutput y"));
  }
}
