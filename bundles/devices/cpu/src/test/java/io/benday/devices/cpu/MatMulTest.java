package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.Arena;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MatMulTest {
  @Property(seed = "1", tries = 60)
  void fusesBiasResidualAndActivationAtAwkwardSizes(
      @ForAll @IntRange(min = 1, max = 37) int rows,
      @ForAll @IntRange(min = 1, max = 1100) int depth,
      @ForAll @IntRange(min = 1, max = 150) int columns,
      @ForAll boolean constant,
      @ForAll boolean gelu) {
    OnCpu graph =
        OnCpu.of(
            """
            input a: float32[2,%1$d,%2$d]
            input b: float32[%2$d,%3$d]
            input bias: float32[%3$d]
            input residual: float32[2,%1$d,%3$d]
            p = MatMul(a, b)
            q = Add(bias, p)
            r = Add(q, residual)
            y = %4$s(r)
            output y
            """,
            rows, depth, columns, gelu ? "Gelu" : "Relu");

    assertThat(graph.constant("b", constant).agreesOnFastKernels()).containsExactly("MatMulKernel");
  }

  @Property(seed = "2", tries = 60)
  void runsEveryFormOfGemm(
      @ForAll @IntRange(min = 1, max = 40) int rows,
      @ForAll @IntRange(min = 1, max = 600) int depth,
      @ForAll @IntRange(min = 1, max = 40) int columns,
      @ForAll @IntRange(max = 15) int flags,
      @ForAll @IntRange(max = 3) int addend) {
    boolean transA = (flags & 1) != 0;
    boolean transB = (flags & 2) != 0;
    long[][] addends = {{}, {columns}, {rows, 1}, {rows, columns}};
    OnCpu.of(
            """
            input a: float32%s
            input b: float32%s
            input c: float32%s
            y = Gemm(a, b, c) transA=%d transB=%d %s
            output y
            """,
            transA ? new long[] {depth, rows} : new long[] {rows, depth},
            transB ? new long[] {columns, depth} : new long[] {depth, columns},
            addends[addend],
            transA ? 1 : 0,
            transB ? 1 : 0,
            (flags & 4) != 0 ? "alpha=0.5 beta=-2.0" : "")
        .constant("b", (flags & 8) != 0)
        .agreesOnFastKernels();
  }

  @Test
  void broadcastsBatchesAndTakesVectors() {
    String[][] shapes = {
      {"3,1,5,7", "4,7,9"},
      {"7", "2,7,3"},
      {"2,3,7", "7"},
      {"7", "7"},
      {"5,7", "3,7,2"},
      {"5,7", "1,1,7,2"},
      {"600,3", "3,1100"}
    };
    for (String[] pair : shapes) {
      for (boolean constant : new boolean[] {false, true}) {
        OnCpu.of(
                "input a: float32[%s]\ninput b: float32[%s]\ny = MatMul(a, b)\noutput y",
                pair[0], pair[1])
            .constant("b", constant)
            .agreesOnFastKernels();
      }
    }
  }

  @Test
  void readsTransposedOperandsWithoutCopying() {
    OnCpu graph =
        OnCpu.of(
            """
            input a: float32[33,3,21]
            input b: float32[19,3,33]
            at = Transpose(a) perm=[1,2,0]
            bt = Transpose(b) perm=[1,2,0]
            y = MatMul(at, bt)
            output y
            """);

    assertThat(graph.agreesOnFastKernels()).containsExactly("MatMulKernel");
  }

  @Test
  void givesTheSameBitsOnAnyNumberOfThreadsAndWithNoRoomToPack() {
    OnCpu graph =
        OnCpu.of("input a: float32[70,700]\ninput b: float32[700,90]\ny = MatMul(a, b)\noutput y")
            .constant("b", true);
    Tensor alone = graph.option("threads", 1).run().outputs().getFirst();

    assertThat(graph.option("threads", 5).run().outputs().getFirst()).matches(alone::contentEquals);
    assertThat(graph.option("packedWeightBytes", 0).run().outputs().getFirst())
        .matches(alone::contentEquals);
  }

  @Test
  void keepsAProductThatIsAlsoAnOutput() {
    OnCpu graph =
        OnCpu.of(
            "input a: float32[4,5]\ninput b: float32[5,6]\np = MatMul(a, b)\ny = Relu(p)\noutput y\noutput p");

    assertThat(graph.agreesOnFastKernels()).containsExactly("MatMulKernel", "ElementwiseKernel");
  }

  @Test
  void readsWeightsOutsideTheHeapWhereThereIsNoRoomToPackThem() {
    TensorType type = TensorType.of(DataType.FLOAT32, 131, 131);
    Tensor weights = Tensor.wrap(type, Arena.ofAuto().allocate(type.byteSize()));
    weights.setDoubles(new Random(1).doubles(weights.size()).toArray());
    OnCpu.of(
            """
            input x: float32[7,131]
            input w: float32[131,131]
            y = MatMul(x, w)
            z = Gemm(x, w) transB=1
            output y
            output z
            """)
        .feeding("w", weights)
        .constant("w", true)
        .option("packedWeightBytes", 0)
        .agreesOnFastKernels();
  }
}
