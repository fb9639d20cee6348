package io.benday.devices.ipusim.kernels.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.devices.ipusim.OnIpuSim;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ProductKernelsTest {
  private static final String SQUARE =
      """
      input a: float32[96,96]
      input b: float32[96,96]
      y = MatMul(a, b) %s
      output y
      """;

  @Property(seed = "11", tries = 30)
  void matMulBroadcastsAndTakesVectors(@ForAll long seed) {
    Random random = new Random(seed);
    long[] batch = random.longs(random.nextInt(3), 1, 4).toArray();
    long summed = random.nextInt(30);
    String type =
        oneOf(
            random,
            "float32",
            "float32",
            "float16",
            "bfloat16",
            "float64",
            "int32",
            "int64",
            "uint32");
    agrees(
        random,
        type,
        """
        input a: %1$s%2$s
        input b: %1$s%3$s
        y = MatMul(a, b)
        output y
        """,
        operand(random, batch, summed, random.nextInt(20), summed),
        operand(random, batch, summed, summed, random.nextInt(20)));
  }

  private static long[] operand(Random random, long[] batch, long summed, long rows, long columns) {
    if (random.nextInt(6) == 0) {
      return new long[] {summed};
    }
    LongStream some =
        LongStream.of(batch).skip(random.nextInt(2)).map(size -> random.nextBoolean() ? 1 : size);
    return LongStream.concat(some, LongStream.of(rows, columns)).toArray();
  }

  @Property(seed = "12", tries = 30)
  void gemmTransposesScalesAndAdds(@ForAll long seed) {
    Random random = new Random(seed);
    long rows = random.nextLong(1, 20);
    long summed = random.nextLong(1, 30);
    long columns = random.nextLong(1, 20);
    int transA = random.nextInt(2);
    int transB = random.nextInt(2);
    agrees(
        random,
        oneOf(random, "float32", "float32", "float16", "float64", "int32"),
        """
        input a: %1$s%2$s
        input b: %1$s%3$s
        input c: %1$s%4$s
        y = Gemm(a, b%5$s) transA=%6$s transB=%7$s alpha=%8$s beta=%9$s
        output y
        """,
        transA == 0 ? List.of(rows, summed) : List.of(summed, rows),
        transB == 0 ? List.of(summed, columns) : List.of(columns, summed),
        oneOf(random, List.of(), List.of(columns), List.of(rows, 1L), List.of(rows, columns)),
        oneOf(random, "", ", c", ", c"),
        transA,
        transB,
        oneOf(random, 1.0, 0.5, -2.0),
        oneOf(random, 1.0, 0.0, 0.25, 3.0));
  }

  @Property(seed = "13", tries = 20)
  void convolutionsAndTheirGradients(@ForAll long seed) {
    Random random = new Random(seed);
    int rank = 1 + random.nextInt(3);
    long groups = random.nextLong(1, 4);
    long channels = random.nextLong(1, 4);
    long filters = groups * random.nextLong(1, 4);
    Shape kernel = Shape.of(random.longs(rank, 1, 4).toArray());
    Shape spatial = Shape.of(random.longs(rank, 5, 6 + (16 >> rank)).toArray());
    String pads = "pads=" + Arrays.toString(random.longs(2L * rank, 0, 3).toArray());
    String geometry =
        "group=%d strides=%s dilations=%s"
            .formatted(
                groups,
                Arrays.toString(random.longs(rank, 1, 4).toArray()),
                Arrays.toString(random.longs(rank, 1, 3).toArray()));
    agrees(
        random,
        oneOf(random, "float32", "float32", "float16", "float64"),
        """
        input x: %1$s%2$s
        input w: %1$s%3$s
        input b: %1$s[%4$s]
        constant xShape: int64[%5$s] = %2$s
        constant wShape: int64[%5$s] = %3$s
        y = Conv(x, w%6$s) %7$s %8$s
        dx = io.benday::ConvInputGrad(y, w, xShape) %7$s %8$s
        dw = io.benday::ConvWeightGrad(y, x, wShape) %7$s %8$s
        up = ConvTranspose(y, w) %7$s
        output y
        output dx
        output dw
        output up
        """,
        Shape.of(random.nextLong(1, 3), groups * channels).concat(spatial).dims(),
        Shape.of(filters, channels).concat(kernel).dims(),
        filters,
        rank + 2,
        oneOf(random, "", ", b"),
        geometry,
        oneOf(random, pads, pads, "auto_pad=\"SAME_UPPER\"", "auto_pad=\"SAME_LOWER\""));
  }

  /** The type is the text's first argument. */
  private static void agrees(Random random, String type, String text, Object... arguments) {
    OnIpuSim.of(text, Stream.concat(Stream.of(type), Stream.of(arguments)).toArray())
        .tiles(oneOf(random, 1, 4, 13, 1472))
        .option("availableMemoryProportion", oneOf(random, 0.6, 0.00003))
        .within(type.equals("bfloat16") ? 1e-2 : type.equals("float16") ? 2e-3 : 2e-5)
        .agreesOnTiles();
  }

  @SafeVarargs
  private static <T> T oneOf(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void anEmptyBatchGivesAZeroWeightGradient() {
    OnIpuSim.of(
            """
            input x: float32[0,2,5,5]
            input w: float32[3,2,3,3]
            input b: float32[3]
            constant wShape: int64[4] = [3,2,3,3]
            y = Conv(x, w, b)
            dw = io.benday::ConvWeightGrad(y, x, wShape)
            output y
            output dw
            """)
        .agreesOnTiles();
  }

  @Test
  void einsumRunsOnTiles() {
    OnIpuSim.of(
            """
            input q: float32[2,5,3,8]
            input k: float32[2,7,3,8]
            y = Einsum(q, k) equation="bqhd,bkhd->bhqk"
            output y
            """)
        .agreesOnTiles();
  }

  @Test
  void theHintAndTheOptionBothLimitTemporaryMemory() {
    long roomy = multiplications(OnIpuSim.of(SQUARE, ""));
    long byHint = multiplications(OnIpuSim.of(SQUARE, "__available_memory=0.05"));
    long byOption =
        multiplications(OnIpuSim.of(SQUARE, "").option("availableMemoryProportion", 0.05));

    assertThat(roomy).isOne();
    assertThat(byHint).isGreaterThan(1).isEqualTo(byOption);
  }

  private static long multiplications(OnIpuSim model) {
    return model
        .tiles(4)
        .option("bytesPerTile", 128 << 10)
        .agreesOnTiles()
        .total(work -> work.vertices().containsKey("ConvPartialAmp") ? 1 : 0);
  }

  @Test
  void aShareOutOfRangeIsNamed() {
    assertThatThrownBy(OnIpuSim.of(SQUARE, "__available_memory=1.5")::run)
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining("__available_memory");
    assertThatThrownBy(OnIpuSim.of(SQUARE, "").option("availableMemoryProportion", 60)::run)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("availableMemoryProportion");
  }
}
