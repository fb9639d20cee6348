package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.Tensor;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AttentionTest {
  @Property(seed = "1", tries = 40)
  void fusesOverStridedHeads(
      @ForAll @IntRange(min = 1, max = 70) int queries,
      @ForAll @IntRange(min = 1, max = 70) int keys,
      @ForAll @IntRange(min = 2, max = 20) int width,
      @ForAll @IntRange(min = 1, max = 3) int heads,
      @ForAll boolean maskEachQuery) {
    OnCpu graph =
        OnCpu.of(
            """
            input q: float32[2,%1$d,%4$d,%3$d]
            input k: float32[2,%2$d,%4$d,%3$d]
            input v: float32[2,%2$d,1,11]
            input mask: float32[2,1,%5$d,%2$d]
            constant root: float32[] = [3]
            qt = Transpose(q) perm=[0,2,1,3]
            kt = Transpose(k) perm=[0,2,3,1]
            vt = Transpose(v) perm=[0,2,1,3]
            raw = MatMul(qt, kt)
            scaled = Div(raw, root)
            masked = Add(mask, scaled)
            p = Softmax(masked)
            y = MatMul(p, vt)
            output y
            """,
            queries, keys, width, heads, maskEachQuery ? queries : 1);

    assertThat(graph.agreesOnFastKernels()).containsExactly("AttentionKernel");
  }

  @Test
  void givesZerosForAWhollyMaskedRowWhereTheModelAsks() {
    float out = Float.NEGATIVE_INFINITY;
    OnCpu graph =
        OnCpu.of(
                """
                input q: float32[2,3]
                input k: float32[3,2]
                input v: float32[2,4]
                input mask: float32[2,2]
                constant half: float32[1] = [0.5]
                constant zero: float32[] = [0]
                qs = Mul(q, half)
                ks = Mul(half, k)
                raw = MatMul(qs, ks)
                masked = Add(raw, mask)
                p = Softmax(masked)
                bad = IsNaN(p)
                safe = Where(bad, zero, p)
                y = MatMul(safe, v)
                output y
                """)
            .feeding("mask", Tensor.of(new float[] {out, out, 0, out}, 2, 2));

    OnCpu.Result result = graph.agrees();

    assertThat(result.kernels()).containsExactly("AttentionKernel");
    assertThat(result.outputs().getFirst().rows(0, 1).toFloatArray()).containsOnly(0);
  }

  @Test
  void leavesWeightsThatAreWantedOrNormalisedAlongAnotherAxis() {
    String format =
        """
        input q: float32[5,3]
        input k: float32[3,5]
        input v: float32[5,4]
        raw = MatMul(q, k)
        p = Softmax(raw) axis=%d
        y = MatMul(p, v)
        output y
        %s
        """;

    assertThat(OnCpu.of(format, 1, "output p").agrees().kernels())
        .doesNotContain("AttentionKernel");
    assertThat(OnCpu.of(format, 0, "").agrees().kernels()).doesNotContain("AttentionKernel");
  }
}
