package io.benday.transforms.constantfolding;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConstantFoldingTest {
  private static final TransformCheck CHECK = TransformCheck.of(new ConstantFolding());
  private static final String SUM =
      """
      input x: float32[2]
      constant a: float32[2] = [1, 2]
      b = Constant() value=float32[]{10}
      c = Add(a, b)
      d = Mul(c, c)
      y = Add(x, d)
      output y
      """;
  private static final String DIMENSION =
      """
      input x: float32[batch,?,4]
      constant index: int64[] = [%d]
      shape = Shape(x) start=%d
      y = Gather(shape, index)
      output y
      output shape
      """;

  @Test
  void foldsAChainAndDropsWhatItRead() {
    CHECK
        .on(SUM)
        .rewritesTo("constant d: float32[2] = [121, 144]\ny = Add(x, d)")
        .andComputesTheSameValues();
  }

  @Test
  void foldsShapesThatEarlierFoldsSettle() {
    CHECK
        .on(
            """
            input x: float32[6]
            input like: float32[2,3]
            target = Shape(like)
            r = Reshape(x, target)
            y = Shape(r) start=1
            output y
            output r
            """)
        .rewritesTo(
            """
            constant target: int64[2] = [2, 3]
            constant y: int64[1] = [3]
            r = Reshape(x, target)
            """)
        .andComputesTheSameValues();
  }

  @Test
  void foldsAResultWhoseShapeDependsOnData() {
    CHECK
        .on("constant a: float32[3] = [1, 0, 2]\ny = NonZero(a)\noutput y")
        .rewritesTo("constant y: int64[1,2] = [0, 2]");
  }

  @Test
  void readsAKnownDimensionOfAPartlyKnownShape() {
    CHECK
        .on(DIMENSION.formatted(1, -2))
        .rewritesTo("constant y: int64[] = [4]\nshape = Shape(x) start=-2")
        .andComputesTheSameValues();
    CHECK.on(DIMENSION.formatted(0, 0)).changesNothing();
  }

  @Test
  void leavesVariablesAndDefaultsAlone() {
    CHECK.on("variable w: float32[1] = [1]\ny = Neg(w)\noutput y").changesNothing();
    CHECK.on("input w: float32[1] = [1]\ny = Neg(w)\noutput y").changesNothing();
  }

  @Test
  void doesNotBlowASmallConstantUp() {
    CHECK
        .on("constant dims: int64[2] = [4096, 4096]\ny = ConstantOfShape(dims)\noutput y")
        .changesNothing();
  }

  @Test
  void leavesAFaultToTheRun() {
    CHECK.on(PlainCompilation.of("y = test::Faulty()\noutput y", new Faulty())).changesNothing();
  }

  @Test
  void leavesImpureOpsAlone() {
    CHECK.on(PlainCompilation.of("y = test::Noise()\noutput y", new Noise())).changesNothing();
  }

  @Test
  void canBeSwitchedOff() {
    CHECK
        .on(PlainCompilation.of(SUM).withOption("enableConstantFolding", "false"))
        .changesNothing();
  }

  private static class Faulty implements OpDefinition, PlainKernel {
    @Override
    public OpId id() {
      return new OpId("test", getClass().getSimpleName(), 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(TensorType.of(DataType.FLOAT32));
    }

    @Override
    public void evaluate(Invocation call) {
      throw call.invalid("an index is out of range");
    }
  }

  private static final class Noise extends Faulty {
    @Override
    public boolean isPure() {
      return false;
    }

    @Override
    public void evaluate(Invocation call) {
      call.output(0).setDouble(0, 4);
    }
  }
}
