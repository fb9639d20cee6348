package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.testkit.OpCheck;
import java.util.stream.Stream;

final class QuantiseSamples extends Samples {
  private static final String ROUNDS = "rounding is flat almost everywhere";
  private static final String READS_CODES = "it reads codes, and their scales are not weights";

  QuantiseSamples() {
    noGradient(ROUNDS, "QuantizeLinear", "DynamicQuantizeLinear", "QLinearConv", "QLinearMatMul");
    noGradient(
        ROUNDS,
        microsoft(
            """
            QuantizeLinear DynamicQuantizeLSTM DynamicQuantizeMatMul QGemm QLinearAdd
            QLinearAveragePool QLinearConcat QLinearConv QLinearGlobalAveragePool QLinearLeakyRelu
            QLinearMul QLinearSigmoid QLinearSoftmax QLinearWhere
            """));
    noGradient(NO_FLOAT_RESULT, "ConvInteger", "MatMulInteger");
    noGradient(READS_CODES, "DequantizeLinear", "io.benday::DequantizeBlocks");
    noGradient(
        READS_CODES,
        microsoft(
            "DequantizeLinear GatherBlockQuantized MatMulIntegerToFloat QEmbedLayerNormalization"));
    add(
        OpCheck.of(new OpId("com.microsoft", "MatMulNBits", 1))
            .with("K", 5)
            .with("N", 2)
            .with("block_size", 16)
            .on(
                spread(3, 5),
                positive(2, 1, 8).cast(DataType.UINT8),
                positive(2),
                null,
                null,
                spread(2)));
  }

  private static String[] microsoft(String types) {
    return Stream.of(types.strip().split("\\s+"))
        .map(type -> "com.microsoft::" + type)
        .toArray(String[]::new);
  }
}
