package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;

final class MicrosoftSamples extends Samples {
  MicrosoftSamples() {
    addAttention();
    for (String op : List.of("Gelu", "QuickGelu")) {
      add(microsoft(op).on(spread(2, 3)));
    }
    for (String op : List.of("FastGelu", "BiasGelu", "BiasSplitGelu", "BiasSoftmax")) {
      add(microsoft(op).on(spread(2, 4), positive(4)));
    }
    add(microsoft("BiasAdd").on(spread(1, 2, 3), spread(3), spread(1, 2, 3)));
    add(
        microsoft("FusedMatMul")
            .with("transA", true)
            .with("alpha", 0.5f)
            .on(spread(2, 3, 2), spread(3, 4)));
    add(
        microsoft("FusedGemm")
            .with("activation", "Softsign")
            .on(spread(2, 3), spread(3, 4), spread(4)));
    add(
        microsoft("FusedConv")
            .with("activation", "Softsign")
            .on(spread(1, 2, 3), spread(2, 2, 2), spread(2), spread(1, 2, 2)));
    add(
        microsoft("GroupNorm")
            .with("groups", 2)
            .with("activation", 1)
            .on(spread(1, 2, 2, 4), positive(4), spread(4)));
    add(
        microsoft("SkipLayerNormalization")
            .on(spread(2, 2, 3), spread(2, 3), positive(3), spread(3), spread(3)));
    add(
        microsoft("SkipSimplifiedLayerNormalization")
            .on(spread(2, 2, 3), spread(2, 3), positive(3), spread(3)));
    add(OpCheck.of("SimplifiedLayerNormalization").on(spread(2, 3), positive(3)));
    add(
        microsoft("EmbedLayerNormalization")
            .on(
                indices(2, 3, 0),
                indices(2, 0, 1),
                spread(4, 3),
                spread(3, 3),
                spread(2, 3),
                positive(3),
                spread(3)));
    noGradient(NO_FLOAT_RESULT, "io.benday::CheckRange");
  }

  private void addAttention() {
    Tensor mask = indices(3, 1, 0, 1);
    add(
        withHeads("Attention")
            .outputs(2)
            .with("unidirectional", true)
            .with("do_rotary", true)
            .on(
                spread(1, 2, 2),
                positive(2, 12),
                spread(12),
                mask,
                spread(2, 1, 2, 1, 2),
                spread(1, 2, 2, 3)));
    add(
        withHeads("QAttention")
            .on(
                spread(1, 3, 2).cast(DataType.INT8),
                spread(2, 6).cast(DataType.INT8),
                spread(6),
                positive(1),
                positive(6),
                mask));
    add(
        withHeads("MultiHeadAttention")
            .on(spread(1, 2, 4), spread(1, 3, 4), spread(1, 3, 2), spread(10), mask));
    add(
        withHeads("GroupQueryAttention")
            .outputs(3)
            .with("kv_num_heads", 1)
            .with("do_rotary", true)
            .on(
                spread(2, 1, 8),
                null,
                null,
                spread(2, 1, 2, 2),
                positive(2, 1, 2, 2),
                longs(2, 1),
                longs(3),
                spread(3, 1),
                positive(3, 1),
                null,
                null,
                spread(2)));
    add(microsoft("RotaryEmbedding").on(spread(1, 2, 8), longs(1), spread(3, 2), positive(3, 2)));
  }

  private static OpCheck withHeads(String type) {
    return microsoft(type).with("num_heads", 2).with("scale", 0.0625f);
  }

  private static OpCheck microsoft(String type) {
    return OpCheck.of(new OpId("com.microsoft", type, 1));
  }
}
