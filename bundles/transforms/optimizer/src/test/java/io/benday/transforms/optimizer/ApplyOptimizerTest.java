package io.benday.transforms.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.internal.testing.FixedGoal;
import io.benday.ir.Graph;
import io.benday.ir.Role;
import io.benday.ir.Scheduler;
import io.benday.ir.Value;
import io.benday.op.Evaluator;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import io.benday.pass.TrainingGoal;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The arithmetic is compared with PyTorch's in the integration tests. */
class ApplyOptimizerTest {
  private static final String DIFFERENTIATED =
      """
      variable w: float32[2] = [1, 2]
      variable idle: float32[1] = [7]
      input Gradient___w: float32[2]
      output Gradient___w
      """;

  private static Compilation optimized(
      String rule, Map<String, Double> settings, String... anchors) {
    Compilation compilation =
        PlainCompilation.of(DIFFERENTIATED)
            .withTraining(new FixedGoal("loss", Set.of(anchors), rule, settings, Set.of()));
    new ApplyOptimizer().apply(compilation);
    Verifier.verify(compilation.graph(), compilation.ops());
    return compilation;
  }

  @Test
  void plainSgdKeepsNoStateButItsLearningRate() {
    Compilation compilation = optimized("sgd", Map.of("lr", 0.5));
    Graph graph = compilation.graph();
    assertThat(graph.sources(Value.Kind.STATE))
        .extracting(Value::name)
        .containsExactly(TrainingGoal.hyperParameterName("lr"));
    assertThat(graph.updates()).extracting(update -> update.target().name()).containsExactly("w");
    assertThat(graph.nodes()).allMatch(node -> node.settings().role() == Role.UPDATE);
    assertThat(graph.outputs()).isEmpty();

    Map<Value, Tensor> fed = Map.of(graph.value("Gradient___w"), Tensor.of(new float[] {4, -2}));
    List<Datum> next =
        new Evaluator(compilation.ops())
            .evaluate(
                Scheduler.quickSchedule(graph), fed, List.of(graph.updates().getFirst().value()));
    assertThat(((Tensor) next.getFirst()).toFloatArray()).containsExactly(-1, 3);
  }

  @Test
  void adamUpdatesItsMomentsAndItsStepCountButNoHyperParameter() {
    Graph graph =
        optimized("adam", Map.of("lr", 0.1, "beta1", 0.9, "beta2", 0.99, "eps", 1e-8)).graph();
    assertThat(graph.updates())
        .extracting(update -> update.target().name())
        .containsExactlyInAnyOrder("w", "adam.mean___w", "adam.square___w", "adam.steps___");
  }

  @Test
  void keepsAGradientThatTheUserAskedFor() {
    assertThat(optimized("sgd", Map.of("lr", 0.5), "w").graph().findOutput("Gradient___w"))
        .isPresent();
  }

  @Test
  void listsTheRulesForAnUnknownOne() {
    assertThatThrownBy(() -> optimized("newton", Map.of()))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("'newton'", "adam, adamax, adamw");
  }
}
