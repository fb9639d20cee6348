package io.benday.transforms.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.testing.FixedGoal;
import io.benday.ir.Graph;
import io.benday.ir.OpId;
import io.benday.ir.Role;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Evaluator;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import io.benday.testkit.PlainCompilation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AutodiffTest {
  /** An op with neither a gradient nor parts. */
  private static class Opaque implements OpDefinition {
    private final String type;

    Opaque(String type) {
      this.type = type;
    }

    @Override
    public OpId id() {
      return new OpId("toy", type, 1);
    }

    @Override
    public List<ValueType> infer(Operands operands) {
      return List.of(operands.type(0));
    }
  }

  private static final class Square extends Opaque implements Decomposable {
    Square() {
      super("Square");
    }

    @Override
    public List<Value> decompose(Expansion parts) {
      return List.of(parts.mul(parts.input(0), parts.input(0)));
    }
  }

  private static Compilation differentiated(String text, String... anchors) {
    Compilation compilation =
        PlainCompilation.of(text, new Square(), new Opaque("Left"), new Opaque("Right"))
            .withTraining(new FixedGoal("loss", Set.of(anchors), "sgd", Map.of(), Set.of()));
    new Autodiff().apply(compilation);
    Verifier.verify(compilation.graph(), compilation.ops());
    return compilation;
  }

  private static float[] gradient(Compilation compilation, String name, Tensor... inputs) {
    Graph graph = compilation.graph();
    Map<Value, Datum> fed = new HashMap<>();
    graph.inputs().forEach(input -> fed.put(input, inputs[fed.size()]));
    Value wanted = graph.findOutput(TrainingGoal.gradientName(name)).orElseThrow().value();
    List<Datum> results =
        new Evaluator(compilation.ops())
            .evaluate(Scheduler.quickSchedule(graph), fed, List.of(wanted));
    return ((Tensor) results.getFirst()).toFloatArray();
  }

  @Test
  void sumsFanOutAndUndoesBroadcastingOverOpenDimensions() {
    Compilation compilation =
        differentiated(
            """
            input x: float32[rows,2]
            variable w: float32[2] = [10, 20]
            product = Mul(x, w)
            shifted = Add(product, w)
            loss = ReduceSum(shifted) keepdims=0
            output loss
            """,
            "x");
    Tensor x = Tensor.of(new float[] {1, 2, 3, 4, 5, 6}, 3, 2);
    assertThat(gradient(compilation, "w", x)).containsExactly(9 + 3, 12 + 3);
    assertThat(gradient(compilation, "x", x)).containsExactly(10, 20, 10, 20, 10, 20);
  }

  @Test
  void decomposesAnOpThatHasPartsButNoRule() {
    Compilation compilation =
        differentiated("variable w: float32[1] = [3]\nloss = toy::Square@1(w)\noutput loss");
    assertThat(gradient(compilation, "w")).containsExactly(6);
    assertThat(
            compilation
                .graph()
                .findOutput("Gradient___w")
                .orElseThrow()
                .value()
                .producer()
                .orElseThrow()
                .settings()
                .role())
        .isEqualTo(Role.BACKWARD);
  }

  @Test
  void needsNoRuleOutsideThePathsFromVariablesToTheLoss() {
    Graph graph =
        differentiated(
                """
                input x: float32[1]
                variable w: float32[1] = [3]
                variable idle: float32[1] = [3]
                ahead = toy::Left@1(x)
                aside = toy::Right@1(w)
                loss = Mul(ahead, w)
                output loss
                output aside
                """)
            .graph();
    assertThat(graph.outputs())
        .extracting(Graph.Output::name)
        .containsExactly("loss", "aside", "Gradient___w");
  }

  @Test
  void namesAllMissingGradientsTogether() {
    assertThatThrownBy(
            () ->
                differentiated(
                    """
                    variable w: float32[1] = [3]
                    a = toy::Left@1(w)
                    b = toy::Right@1(a)
                    loss = toy::Left@1(b)
                    output loss
                    """))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContainingAll("op Left of domain toy at version 1", "1 more", "op Right");
  }

  @Test
  void refusesALossOfSeveralElements() {
    assertThatThrownBy(
            () -> differentiated("variable w: float32[2] = [1, 2]\nloss = Neg(w)\noutput loss"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("one float", "float32[2]");
  }

  @Test
  void differentiatesAChainDeeperThanTheStack() {
    int depth = 20_001;
    StringBuilder text = new StringBuilder("variable v0: float32[1] = [3]\n");
    for (int index = 1; index < depth; index++) {
      text.append("v" + index + " = Neg(v" + (index - 1) + ")\n");
    }
    text.append("loss = Neg(v" + (depth - 1) + ")\noutput loss");
    assertThat(gradient(differentiated(text.toString()), "v0")).containsExactly(-1);
  }
}
