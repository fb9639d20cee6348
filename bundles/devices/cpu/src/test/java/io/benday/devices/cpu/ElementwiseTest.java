package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElementwiseTest {
  private static final float[] EDGES = {
    0,
    -0f,
    1e-30f,
    -1e-4f,
    3.95f,
    -5.6f,
    9.5f,
    88,
    89,
    -87,
    -200,
    1e30f,
    -1e30f,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.NaN
  };

  /** Edge values come first and last, so that both the vector loop and its scalar tail see them. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Exp(x)",
        "Erf(x)",
        "Log(x)",
        "Softplus(x)",
        "Mish(x)",
        "Elu(x) alpha=0.7",
        "Selu(x)",
        "Selu(x) alpha=0.4 gamma=-2.0",
        "Celu(x) alpha=2.5",
        "Celu(x) alpha=-30.0",
        "Softsign(x)",
        "ThresholdedRelu(x) alpha=-1.5",
        "Tanh(x)",
        "Sigmoid(x)",
        "Gelu(x)",
        "Gelu(x) approximate=\"tanh\"",
        "Relu(x)",
        "Sqrt(x)",
        "Abs(x)",
        "Neg(x)",
        "Reciprocal(x)",
        "HardSigmoid(x)",
        "HardSwish(x)",
        "LeakyRelu(x) alpha=0.3",
        "Clip(x)",
        "Max(x, x)",
        "Swish@24(x) alpha=1.5"
      })
  void followsThePlainKernelElementByElement(String call) {
    for (int shift = 0; shift < EDGES.length; shift += 3) {
      float[] x = new float[2048 + 3];
      for (int i = 0; i < x.length; i++) {
        x[i] = i < EDGES.length || i >= 2048 ? EDGES[(i + shift) % EDGES.length] : (i - 1024) / 90f;
      }
      OnCpu graph =
          OnCpu.of("input x: float32[2051]\ny = %s\noutput y", call).feeding("x", Tensor.of(x));
      float[] got = graph.run().outputs().getFirst().toFloatArray();
      float[] wanted = graph.expected().getFirst().toFloatArray();
      for (int i = 0; i < x.length; i++) {
        // Gelu's left tail is a difference of near-equal numbers, so its error follows x.
        double slack =
            1e-6 * Math.abs(wanted[i])
                + (call.matches("(Gelu|Hard|Swish|Mish).*")
                    ? 3e-7 * Math.min(10, Math.abs(x[i])) + 1e-7
                    : 1e-37);
        boolean same = got[i] == wanted[i] || (Float.isNaN(got[i]) && Float.isNaN(wanted[i]));
        assertThat(same || Math.abs(got[i] - wanted[i]) <= slack)
            .as("%s at %s gives %s, not %s", call, x[i], got[i], wanted[i])
            .isTrue();
      }
    }
  }

  @Property(seed = "1", tries = 60)
  void fusesAChainOverAnyBroadcasting(@ForAll long seed) {
    Random random = new Random(seed);
    long[] dims = random.longs(3, 1, 45).toArray();
    Supplier<long[]> thinner =
        () ->
            Arrays.stream(dims)
                .skip(random.nextInt(3))
                .map(d -> random.nextBoolean() ? d : 1)
                .toArray();
    OnCpu graph =
        OnCpu.of(
            """
            input across: float32%s
            input b: float32%s
            input c: float32%s
            input flag: bool%s
            constant three: float32[] = [3]
            a = Transpose(across) perm=[2,1,0]
            s = Add(a, b)
            cube = Pow(s, three)
            less = Less(cube, c)
            both = And(less, flag)
            picked = Where(both, s, c)
            y = Mul(picked, s)
            output y
            output cube
            """,
            new long[] {dims[2], dims[1], dims[0]}, thinner.get(), thinner.get(), thinner.get());

    assertThat(graph.agreesOnFastKernels()).containsExactly("ElementwiseKernel");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Round", "Floor", "Ceil", "Sign"})
  void roundsToTheSameBitsAsThePlainKernel(String op) {
    float[] ties = {0.5f, -0.5f, 1.5f, 2.5f, -2.5f, 0.49999997f, 8388607.5f, -8388607.5f, 8388609};
    float[] x = new float[3 * (EDGES.length + ties.length) + 1];
    for (int i = 0; i < x.length; i++) {
      int which = i % (EDGES.length + ties.length);
      x[i] = which < ties.length ? ties[which] : EDGES[which - ties.length];
    }
    OnCpu graph =
        OnCpu.of("input x: float32[%d]\ny = %s(x)\noutput y", x.length, op)
            .feeding("x", Tensor.of(x));
    OnCpu.Result result = graph.run();

    assertThat(result.kernels()).containsExactly("ElementwiseKernel");
    assertThat(result.outputs().getFirst().toFloatArray())
        .isEqualTo(graph.expected().getFirst().toFloatArray());
  }

  @ParameterizedTest
  @ValueSource(floats = {0.5f, -0.5f, 0.75f, -0.75f, 2.2f, -1, -2, -3})
  void raisesToAConstantPower(float exponent) {
    float[] x = new float[200];
    for (int i = 0; i < x.length; i++) {
      x[i] = i < EDGES.length ? EDGES[i] : (i - 30) / 7f;
    }
    OnCpu graph =
        OnCpu.of(
                "input x: float32[200]\nconstant e: float32[] = [%s]\ny = Pow(x, e)\noutput y",
                exponent)
            .feeding("x", Tensor.of(x));
    OnCpu.Result result = graph.run();
    float[] wanted = graph.expected().getFirst().toFloatArray();

    assertThat(result.kernels()).containsExactly("ElementwiseKernel");
    for (int i = 0; i < x.length; i++) {
      float got = (float) result.outputs().getFirst().getDouble(i);
      assertThat(Float.compare(got, wanted[i]) == 0 || Math.abs(got / wanted[i] - 1) < 1e-5)
          .as("%s^%s is %s, not %s", x[i], exponent, wanted[i], got)
          .isTrue();
    }
  }

  @Test
  void leavesIntegerArithmeticAndBooleanResultsToPlainKernels() {
    OnCpu graph =
        OnCpu.of(
                """
                input n: int64[2]
                input x: float32[2]
                twice = Add(n, n)
                asFloat = Cast(twice) to=1
                y = Greater(asFloat, x)
                output twice
                output y
                """)
            .feeding("n", Tensor.of(new long[] {(1L << 53) + 1, -3}));

    assertThat(graph.agrees().outputs().getFirst().toLongArray())
        .containsExactly((1L << 54) + 2, -6);
  }
}
