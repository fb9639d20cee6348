package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LoweringTest {
  @Property(seed = "1", tries = 100)
  void composesAnyChainOfViews(@ForAll long seed) {
    Random random = new Random(seed);
    long[] dims = {4, 6, 8};
    StringBuilder text = new StringBuilder("input x: float32[4,6,8]\nv0 = Neg(x)\n");
    for (int i = 1; i <= 5; i++) {
      int axis = random.nextInt(3);
      switch (random.nextInt(3)) {
        case 0 -> {
          text.append("v%d = Transpose(v%d) perm=[1,2,0]\n".formatted(i, i - 1));
          dims = new long[] {dims[1], dims[2], dims[0]};
        }
        case 1 -> {
          dims = new long[] {dims[2], dims[0], dims[1]};
          text.append("constant s%d: int64[3] = %s\n".formatted(i, Arrays.toString(dims)));
          text.append("v%d = Reshape(v%d, s%1$d)\n".formatted(i, i - 1));
        }
        default -> {
          text.append(
              "constant from%d: int64[1] = [-1]\nconstant to%1$d: int64[1] = [-99]\n".formatted(i));
          text.append(
              "constant axis%d: int64[1] = [%d]\nconstant by%1$d: int64[1] = [-2]\n"
                  .formatted(i, axis));
          text.append("v%d = Slice(v%d, from%1$d, to%1$d, axis%1$d, by%1$d)\n".formatted(i, i - 1));
          dims[axis] = Math.ceilDiv(dims[axis], 2);
        }
      }
    }
    OnCpu.of(text + "y = Abs(v5)\noutput y\noutput v3").agreesOnFastKernels();
  }

  @Test
  void reusesTheArena() {
    StringBuilder text = new StringBuilder("input v0: float32[100000]\n");
    for (int i = 1; i <= 20; i++) {
      text.append("v%d = Neg(v%d)\n".formatted(i, i - 1));
    }

    assertThat(OnCpu.of(text + "output v20").fused(false).agrees().peakBytes())
        .isBetween(800_000L, 850_000L);
  }

  @Test
  void keepsADynamicResultWhileTheArenaIsReused() {
    OnCpu.of(
            """
            input x: float32[2,6]
            input target: int64[2]
            a = Neg(x)
            reshaped = Reshape(a, target)
            b = Abs(x)
            c = Exp(b)
            found = NonZero(c)
            output reshaped
            output found
            """)
        .feeding("target", Tensor.of(new long[] {4, 3}))
        .fused(false)
        .agrees();
  }

  @Test
  void runsEmptyTensors() {
    OnCpu.of("input a: float32[3,0]\ninput b: float32[0,2]\np = MatMul(a, b)\ny = Exp(p)\noutput y")
        .agrees();
  }

  @Test
  void updatesReadTheStateFromBeforeTheRun() {
    OnCpu.Result result =
        OnCpu.of(
                """
                state a: float32[2] = [1, 2]
                state b: float32[2] = [3, 4]
                state c: float32[2] = [5, 6]
                next = Add(c, a)
                later = Mul(c, next)
                update a = b
                update b = a
                update c = next
                output later
                output c
                """)
            .fused(false)
            .run();

    assertThat(result.outputs().get(0).toFloatArray()).containsExactly(30, 48);
    assertThat(result.outputs().get(1).toFloatArray()).containsExactly(5, 6);
    assertThat(result.state().asMap().values().stream().map(Tensor::toFloatArray))
        .containsExactly(new float[] {3, 4}, new float[] {1, 2}, new float[] {6, 8});
  }

  @Test
  void writesAnUpdateStraightIntoTheStateOnlyWhereNothingLaterReadsTheOldOne() {
    OnCpu.Result result =
        OnCpu.of(
                """
                state mean: float32[2] = [1, 2]
                variable w: float32[2] = [10, 20]
                state a: float32[2] = [1, 2]
                state b: float32[2] = [3, 4]
                nextMean = Add(mean, mean)
                change = Mul(nextMean, mean)
                nextW = Sub(w, change)
                nextA = Add(a, b)
                nextB = Mul(a, b)
                state count: float32[2] = [5, 6]
                nextCount = Add(count, count)
                seen = Neg(count)
                update mean = nextMean
                update w = nextW
                update a = nextA
                update b = nextB
                update count = nextCount
                output seen
                """)
            .run();

    Map<String, Tensor> state = result.state().asMap();
    assertThat(state.get("mean").toFloatArray()).containsExactly(2, 4);
    assertThat(state.get("w").toFloatArray()).containsExactly(8, 12);
    assertThat(state.get("a").toFloatArray()).containsExactly(4, 6);
    assertThat(state.get("b").toFloatArray()).containsExactly(3, 8);
    assertThat(state.get("count").toFloatArray()).containsExactly(10, 12);
    assertThat(result.outputs().getFirst().toFloatArray()).containsExactly(-5, -6);
  }

  @Test
  void needsNoArenaForAnUpdateInPlace() {
    String text =
        "input g: float32[100000]\nvariable w: float32[100000] = %s\nnext = Sub(w, g)\nupdate w = next";

    assertThat(OnCpu.of(text, new long[100000]).run().peakBytes()).isLessThan(100_000);
  }

  @Test
  void neitherFusesNorBypassesAnOverridingOp() {
    OnCpu graph =
        OnCpu.of("input a: float32[2,2]\np = MatMul(a, a)\ny = Relu(p)\noutput y")
            .with(new SevenForRelu());

    assertThat(graph.agrees().outputs().getFirst().toFloatArray()).containsOnly(7);
  }

  @Test
  void takesAHigherRankedKernelAndBlamesItWhenATaskFails() {
    OnCpu graph = OnCpu.of("input x: float32[2]\ny = Neg(x)\noutput y").with(new FailingNeg());

    assertThatThrownBy(graph::run)
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("Neg node for 'y'", "kernel FailingNeg", "task 5");
  }

  @Test
  void namesAnIndexOutOfRange() {
    OnCpu graph =
        OnCpu.of("input table: float32[3,2]\ninput ids: int64[1]\ny = Gather(table, ids)\noutput y")
            .feeding("ids", Tensor.of(new long[] {3}));

    assertThatThrownBy(graph::run)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("Gather", "index 3");
  }

  private static final class SevenForRelu implements OpDefinition, PlainKernel {
    @Override
    public OpId id() {
      return OpId.onnx("Relu").since(1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.type(0));
    }

    @Override
    public void evaluate(Invocation call) {
      call.output(0).mapFrom(call.input(0), _ -> 7);
    }
  }

  private static final class FailingNeg implements CpuKernel {
    @Override
    public Set<OpId> ops() {
      return Set.of(OpId.onnx("Neg"));
    }

    @Override
    public Routine prepare(Setup setup) {
      return frame ->
          frame.parallel(
              8,
              (task, _) -> {
                if (task == 5) {
                  throw new IllegalStateException("task 5");
                }
              });
    }
  }
}
