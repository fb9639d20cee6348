package io.benday.op;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.ops.toy.ToyOp;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
  private static final class Square implements OpDefinition, Decomposable {
    @Override
    public OpId id() {
      return OpId.onnx("Square");
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.type(0));
    }

    @Override
    public List<Value> decompose(Expansion parts) {
      return List.of(parts.mul(parts.input(0), parts.input(0)));
    }
  }

  private static float[] evaluate(Evaluator evaluator, String nodes) {
    Graph graph = GraphText.parse("input x: ?\nconstant c: float32[] = [10]\n" + nodes);
    List<Datum> results =
        evaluator.evaluate(
            Scheduler.quickSchedule(graph),
            Map.of(graph.value("x"), Tensor.of(new float[] {-1, 2})),
            List.of(graph.value("y")));
    return ((Tensor) results.getFirst()).toFloatArray();
  }

  @Test
  void runsDynamicNodesAndDecompositions() {
    Evaluator evaluator = new Evaluator(ToyOp.catalog(new Square()));
    assertThat(evaluate(evaluator, "a = Add(x, c)\nb = Square(a)\ny = Add(b, a)"))
        .containsExactly(90, 156);
  }

  @Test
  void blamesAKernelThatGivesAnotherTypeThanItInferred() {
    ToyOp liar =
        new ToyOp(
            OpId.onnx("Liar"),
            operands -> operands.type(0),
            call -> call.setOutput(0, Tensor.of(new long[1])));
    assertThatThrownBy(() -> evaluate(new Evaluator(ToyOp.catalog(liar)), "y = Liar(x)"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("op Liar of bundle", "float32[2] was inferred");
  }

  @Test
  void stopsWhenCancelled() {
    Runnable cancel =
        () -> {
          throw new RunCancelledException("stop");
        };
    assertThatThrownBy(() -> evaluate(new Evaluator(ToyOp.catalog(), cancel), "y = Neg(x)"))
        .isInstanceOf(RunCancelledException.class);
  }
}
