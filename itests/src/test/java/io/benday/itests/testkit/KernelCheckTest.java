package io.benday.itests.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.ir.OpId;
import io.benday.itests.cli.Cube;
import io.benday.itests.cli.CubeOnTiles;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.testkit.DeviceCheck;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class KernelCheckTest {
  private static final DeviceCheck NEGATION =
      DeviceCheck.of("cpu").on("input x: float32[rows,columns]\ny = Neg(x)\noutput y");

  /** Negates as many elements as the function makes of their number. */
  private static class Negate implements CpuKernel {
    private final IntUnaryOperator covered;

    Negate(IntUnaryOperator covered) {
      this.covered = covered;
    }

    @Override
    public Set<OpId> ops() {
      return Set.of(OpId.onnx("Neg"));
    }

    @Override
    public Routine prepare(Setup setup) {
      int count = covered.applyAsInt((int) setup.outputShape(0).size());
      return frame -> {
        Span x = frame.input(0);
        Span y = frame.output(0);
        for (int index = 0; index < count; index++) {
          y.array()[y.offset() + index] = -x.array()[x.offset() + index];
        }
      };
    }
  }

  @Test
  void passesACorrectKernel() {
    NEGATION.using(new Negate(size -> size)).agreesWithReference();
  }

  @Test
  void findsATailThatOnlyLargeTensorsLose() {
    DeviceCheck check = NEGATION.using(new Negate(size -> size < 4096 ? size : size / 8 * 8));

    assertThatThrownBy(check::agreesWithReference)
        .hasMessageContainingAll("device cpu, with x float32[1031,4]", "element 4120 at [1030, 0]");
  }

  @Test
  void namesAKernelThatThrows() {
    assertThatThrownBy(NEGATION.using(new Negate(_ -> Integer.MAX_VALUE))::agreesWithReference)
        .hasMessageContainingAll("kernel Negate", "IndexOutOfBounds");
  }

  @Test
  void saysWhyAKernelWasNotUsed() {
    CpuKernel choosy =
        new Negate(size -> size) {
          @Override
          public boolean accepts(Operands operands) {
            return false;
          }
        };
    CpuKernel estranged =
        new Negate(size -> size) {
          @Override
          public boolean isWrittenFor(OpDefinition definition) {
            return false;
          }
        };
    DeviceCheck doubles = NEGATION.on("input x: float64[3]\ny = Neg(x)\noutput y");

    assertThatThrownBy(NEGATION.using(choosy)::agreesWithReference)
        .hasMessageContainingAll("never used", "accepts()");
    assertThatThrownBy(NEGATION.using(estranged)::agreesWithReference)
        .hasMessageContaining("isWrittenFor()");
    assertThatThrownBy(doubles.using(new Negate(size -> size))::agreesWithReference)
        .hasMessageContaining("never used kernel Negate: it was offered no node");
  }

  @Test
  void checksATileKernelOnTheSimulatorAlone() {
    String graph = "input x: float32[33]\ny = com.example::Cube(x)\noutput y";
    DeviceCheck simulator = DeviceCheck.of("ipu-sim").withOption("tilesPerIpu", "7");

    simulator.with(new Cube()).using(new CubeOnTiles()).on(graph).agreesWithReference();
    assertThatThrownBy(
            DeviceCheck.of("cpu").with(new Cube()).using(new CubeOnTiles()).on(graph)
                ::agreesWithReference)
        .hasMessageContaining("device cpu never used kernel CubeOnTiles");
  }
}
