package io.benday.itests.gradients;

import io.benday.ir.Attribute;
import io.benday.ir.GraphText;
import io.benday.ir.OpId;
import io.benday.testkit.OpCheck;

final class AttentionSamples extends Samples {
  AttentionSamples() {
    OpCheck attention = OpCheck.of("Attention").opset(24).with("scale", 0.125f);
    add(attention.on(spread(2, 2, 2, 2), spread(2, 2, 3, 2), spread(2, 2, 3, 1)));
    add(
        attention
            .with("q_num_heads", 4)
            .with("kv_num_heads", 2)
            .with("softcap", 2f)
            .on(
                spread(1, 2, 8),
                spread(1, 4, 4),
                spread(1, 4, 2),
                spread(2, 3),
                null,
                null,
                longs(2)));
    add(
        attention
            .outputs(4)
            .with("is_causal", true)
            .with("qk_matmul_output_mode", 3)
            .on(
                spread(1, 2, 2, 2),
                spread(1, 1, 2, 2),
                spread(1, 1, 2, 3),
                spread(2, 2, 3),
                spread(1, 1, 1, 2),
                spread(1, 1, 1, 3)));

    OpCheck rotary = OpCheck.of("RotaryEmbedding").opset(23);
    add(rotary.on(spread(1, 2, 3, 4), spread(4, 2), positive(4, 2), indices(3, 2, 0, 2)));
    add(
        rotary
            .with("num_heads", 2)
            .with("interleaved", true)
            .with("rotary_embedding_dim", 4)
            .on(spread(1, 2, 12), spread(1, 2, 2), positive(1, 2, 2)));

    add(
        OpCheck.of("CausalConvWithState")
            .opset(27)
            .outputs(2)
            .with("activation", "silu")
            .on(spread(1, 2, 3), positive(2, 1, 3), spread(2), spread(1, 2, 2)));
    add(
        OpCheck.of("LinearAttention")
            .opset(27)
            .outputs(2)
            .with("q_num_heads", 2)
            .with("kv_num_heads", 1)
            .on(
                spread(1, 2, 4),
                positive(1, 2, 2),
                spread(1, 2, 3),
                spread(1, 1, 2, 3),
                positive(1, 2, 2),
                positive(1, 2, 1)));
    String softCap = "input x: float64[1,2,2,3]\ny = Tanh(x)\noutput y";
    add(
        OpCheck.of(new OpId("ai.onnx.preview", "FlexAttention", 1))
            .with("scale", 0.125f)
            .with("score_mod", new Attribute.OfGraph(GraphText.parse(softCap)))
            .on(spread(1, 2, 2, 2), spread(1, 1, 3, 2), spread(1, 1, 3, 1)));
  }
}
