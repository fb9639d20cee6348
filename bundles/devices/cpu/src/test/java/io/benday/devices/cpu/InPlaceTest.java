package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InPlaceTest {
  private static final String START = "input x: float32[64,64]\na = Neg(x)\n";
  private static final long TENSOR_BYTES = 64 * 64 * Float.BYTES;

  private static OnCpu.Result run(String text) {
    return OnCpu.of(START + text).fused(false).agrees();
  }

  private static long bytesSaved(String text) {
    return run(text.replaceAll(" @inplace=\\S+", "")).peakBytes() - run(text).peakBytes();
  }

  @Test
  void modifiersWriteOverTheirInputsBlock() {
    assertThat(
            bytesSaved(
                """
                b = Relu(a) @inplace=ReluInplace(0)
                c = Softmax(b) @inplace=SoftmaxInplace(0)
                y = Mul(x, c) @inplace=MulRhsInplace(1)
                output y
                """))
        .isEqualTo(TENSOR_BYTES);
  }

  @Test
  void aMarkIsDeclinedWhereTheBlockIsStillNeeded() {
    String marked = "b = Relu(a) @inplace=ReluInplace(0)\n";

    assertThat(bytesSaved(marked + "output a\noutput b")).isZero();
    assertThat(bytesSaved("t = Transpose(a)\n" + marked + "y = Sub(t, b)\noutput y")).isZero();
    assertThat(bytesSaved("t = Transpose(a)\ny = Add(a, t) @inplace=AddLhsInplace(0)\noutput y"))
        .isZero();
    assertThat(bytesSaved("y = LogSoftmax(a) @inplace=LogSoftmaxInplace(0)\noutput y")).isZero();
  }

  @Test
  void aStepThatIsPutOffStillReadsTheOldData() {
    OnCpu.Result result =
        OnCpu.of(
                """
                constant c: float32[2] = [1, -2]
                variable w: float32[2] = [10, 20]
                g = Neg(c)
                next = Sub(w, g)
                y = Relu(g) @inplace=ReluInplace(0)
                order next before y
                output y
                update w = next
                """)
            .fused(false)
            .agrees();

    assertThat(result.state().asMap().get("w").toFloatArray()).containsExactly(11, 18);
  }

  @Test
  void wholeBlocksAreConcatenatedWhereTheyLie() {
    String text =
        """
        b = Exp(x)
        c = Concat(b, a) axis=%d @inplace=ConcatInplace
        y = Relu(c) @inplace=ReluInplace(0)
        output y
        """;

    assertThat(run(text.formatted(0)).kernels()).doesNotContain("ConcatKernel");
    assertThat(bytesSaved(text.formatted(0))).isEqualTo(2 * TENSOR_BYTES);
    assertThat(run(text.formatted(1)).kernels()).contains("ConcatKernel");
    assertThat(run(text.formatted(0) + "output a").kernels()).contains("ConcatKernel");
  }
}
