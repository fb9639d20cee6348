package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Quantised products run on the float kernels, and give the plain kernels' integers exactly. */
class QuantisedTest {
  private static Tensor bytes(DataType type, long seed, long... dims) {
    Random random = new Random(seed);
    Tensor codes = Tensor.zeros(TensorType.of(type, dims));
    for (long i = 0; i < codes.size(); i++) {
      codes.setLong(i, (long) type.lowest() + random.nextInt(256));
    }
    return codes;
  }

  private static List<String> agreesExactly(OnCpu graph) {
    OnCpu.Result result = graph.agrees();
    assertThat(result.outputs().getFirst().toDoubleArray())
        .isEqualTo(graph.expected().getFirst().toDoubleArray());
    return result.kernels();
  }

  @Property(seed = "1", tries = 20)
  void multipliesDynamicallyQuantisedRows(
      @ForAll @IntRange(min = 1, max = 20) int rows,
      @ForAll @IntRange(min = 1, max = 900) int depth,
      @ForAll boolean signed) {
    DataType type = signed ? DataType.INT8 : DataType.UINT8;
    OnCpu graph =
        OnCpu.of(
                """
                input x: float32[2,%d,%2$d]
                input w: %3$s[%2$d,3]
                constant zeros: %3$s[3] = %4$s
                codes, scale, zero = DynamicQuantizeLinear(x)
                sums = MatMulInteger(codes, w, zero, zeros)
                floats = Cast(sums) to=1
                y = Mul(floats, scale)
                output y
                """,
                rows, depth, type, signed ? "[0,0,0]" : "[128,120,131]")
            .feeding("w", bytes(type, depth, depth, 3))
            .constant("w", true);

    assertThat(agreesExactly(graph)).contains("MatMulKernel").doesNotContain("plain");
  }

  @Test
  void leavesSumsThatFloatsWouldRoundToTheIntegerKernel() {
    Tensor full = Tensor.zeros(TensorType.of(DataType.UINT8, 1001, 1));
    for (long i = 0; i < full.size(); i++) {
      full.setLong(i, 255);
    }
    OnCpu graph =
        OnCpu.of(
                "input x: uint8[1,1001]\ninput w: uint8[1001,1]\ny = MatMulInteger(x, w)\noutput y")
            .feeding("x", full.reshape(Shape.of(1, 1001)))
            .feeding("w", full)
            .constant("w", true);

    assertThat(graph.run().outputs().getFirst().getLong(0)).isEqualTo(1001L * 255 * 255);
  }

  @Test
  void convolvesWithoutWinogradsRounding() {
    OnCpu graph =
        OnCpu.of(
                """
                input x: float32[1,32,20,20]
                input w: int8[32,32,3,3]
                input bias: int32[32,1,1]
                constant scale: float32[] = [0.02]
                constant zero: uint8[] = [100]
                codes = QuantizeLinear(x, scale, zero)
                sums = ConvInteger(codes, w, zero) pads=[1,1,1,1]
                biased = Add(sums, bias)
                y = Cast(biased) to=1
                output y
                """)
            .feeding("w", bytes(DataType.INT8, 1, 32, 32, 3, 3))
            .feeding("bias", bytes(DataType.INT8, 2, 32, 1, 1).cast(DataType.INT32))
            .constant("w", true)
            .constant("bias", true);

    assertThat(agreesExactly(graph)).contains("ConvKernel").doesNotContain("plain");
  }

  @Test
  void multipliesTwoInputs() {
    OnCpu graph =
        OnCpu.of(
                """
                input a: uint8[2,5,64]
                input b: int8[2,64,7]
                input aZero: uint8[1]
                input bZero: int8[]
                y = MatMulInteger(a, b, aZero, bZero)
                output y
                """)
            .feeding("a", bytes(DataType.UINT8, 1, 2, 5, 64))
            .feeding("b", bytes(DataType.INT8, 2, 2, 64, 7))
            .feeding("aZero", bytes(DataType.UINT8, 3, 1))
            .feeding("bZero", bytes(DataType.INT8, 4));

    assertThat(agreesExactly(graph)).contains("MatMulKernel");
  }
}
