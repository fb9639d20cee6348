package io.benday.itests.compiler;

import static io.benday.itests.compiler.RecomputedNets.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.InvalidInputException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.itests.Hosted;
import io.benday.session.Ir;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.junit.Test;

/** Recomputation in whole sessions. {@link RecomputationIT} runs the same under Felix. */
public class RecomputationTest extends Hosted {
  private static final Loss LOSS = Loss.mse("t");
  private static final Optimizer SGD = Optimizer.sgd(0.5);
  private static final SessionOptions CPU = SessionOptions.defaults();
  private static final SessionOptions REFERENCE = CPU.withDevice("reference");
  private static final long[] IMAGES = {8, 3, 4, 4};

  private static final String SPELLED_NORM =
      """
      opset 13
      input x: float32[4,3]
      constant w: float32[3,3] = [1, 2, 3, 4, 5, 6, 7, 8, 9]
      constant v: float32[3,3] = [9, 8, 7, 6, 5, 4, 3, 2, 1]
      constant two: float32[] = [2]
      constant epsilon: float32[] = [0.00001]
      constant gain: float32[3] = [1, 2, 3]
      constant bias: float32[3] = [3, 2, 1]
      h = MatMul(x, w)
      mean = ReduceMean(h) axes=[-1] #
      centred = Sub(h, mean) #
      square = Pow(centred, two) #
      variance = ReduceMean(square) axes=[-1] #
      padded = Add(variance, epsilon) #
      deviation = Sqrt(padded) #
      standard = Div(centred, deviation) #
      scaled = Mul(standard, gain) #
      normed = Add(scaled, bias) #
      y = MatMul(normed, v)
      output y
      """;

  private static SessionOptions with(SessionOptions options, String mode) {
    return options.with("autoRecomputation", mode);
  }

  private Map<String, Tensor> trained(Model model, SessionOptions options) {
    try (TrainingSession session = benday().training(model, LOSS, SGD, options)) {
      for (int step = 0; step < 2; step++) {
        session.step(Map.of("x", random(100 + step, IMAGES), "t", random(200 + step, IMAGES)));
      }
      return session.weights();
    }
  }

  private void assertSameWeights(SessionOptions plain, SessionOptions options, String... modes) {
    Model model = RecomputedNets.noisyResidual(benday(), 4);
    Map<String, Tensor> expected = trained(model, plain);
    Map<String, Shape> shapes = Map.of("x", Shape.of(IMAGES), "t", Shape.of(IMAGES));
    for (String mode : modes) {
      assertThat(clonesIn(benday().prepare(model, LOSS, SGD, with(options, mode), shapes)))
          .as(mode)
          .isNotEmpty();
      Map<String, Tensor> actual = trained(model, with(options, mode));
      expected.forEach(
          (name, weight) ->
              assertThat(actual.get(name).toFloatArray())
                  .as("%s with %s", name, mode)
                  .containsExactly(weight.toFloatArray(), within(1e-5f)));
    }
  }

  private static List<String> clonesIn(Ir ir) {
    return ir.schedule().stream()
        .filter(node -> node.settings().role() == Role.RECOMPUTED)
        .map(node -> node.op().type())
        .toList();
  }

  private Ir prepared(String text, SessionOptions options) {
    return benday().prepare(Model.of(GraphText.parse(text)), LOSS, SGD, options);
  }

  @Test
  public void eachModeTrainsTheSameWeightsThroughDropoutAndBatchNorm() {
    assertSameWeights(REFERENCE, REFERENCE, "Standard", "NormOnly", "RecomputeAll");
    assertSameWeights(REFERENCE, CPU, "Standard", "NormOnly", "RecomputeAll");
  }

  @Test
  public void accumulationTrainsTheSameWeights() {
    for (SessionOptions device : List.of(CPU, REFERENCE)) {
      assertSameWeights(REFERENCE.withAccumulation(2), device.withAccumulation(2), "Standard");
    }
  }

  /**
   * By a micro-batch's backward stage, later ones have moved the random state and statistics on.
   */
  @Test
  public void aPipelineRecomputesWithTheStateThatItsMicroBatchSaw() {
    for (SessionOptions device : List.of(CPU, REFERENCE)) {
      SessionOptions pipelined =
          device
              .withAccumulation(4)
              .with("virtualGraphMode", "Manual")
              .with("enablePipelining", "true");
      assertSameWeights(REFERENCE.withAccumulation(4), pipelined, "Standard", "Pipeline");
    }
  }

  @Test
  public void standardCutsADeepTransformersPeakOnCpu() {
    Model model = RecomputedNets.transformer(benday(), 8, 8, 32, 16);
    try (TrainingSession plain = benday().training(model, LOSS, SGD, CPU);
        TrainingSession lean = benday().training(model, LOSS, SGD, with(CPU, "Standard"))) {
      assertThat((double) lean.prepare(Map.of()).peakBytes())
          .isLessThan(0.4 * plain.prepare(Map.of()).peakBytes());
    }
  }

  @Test
  public void clonesAreFusedAndRunAfterTheLoss() {
    Model model = RecomputedNets.transformer(benday(), 3, 2, 4, 4);
    Ir ir = benday().prepare(model, LOSS, SGD, with(CPU, "Standard"));
    assertThat(clonesIn(ir)).contains("FusedMatMul").doesNotContain("Add");
    Node loss = ir.graph().outputs().getFirst().value().producer().orElseThrow();
    List<Node> schedule = ir.quickSchedule();
    assertThat(schedule.subList(0, schedule.indexOf(loss)))
        .noneMatch(node -> node.settings().role() == Role.RECOMPUTED);
  }

  @Test
  public void normOnlyFindsANormThatWasFusedOrIsSpelledOutAgain() {
    SessionOptions options = with(REFERENCE, "NormOnly");
    assertThat(clonesIn(prepared(SPELLED_NORM, options))).containsExactly("LayerNormalization");
    String instance =
        SPELLED_NORM
            .replaceAll("(?s)mean = .*bias\\) #", "normed = InstanceNormalization(h, gain, bias)")
            .replace("[4,3]", "[4,3,3]");
    assertThat(clonesIn(prepared(instance, options)))
        .contains("Mul", "Add")
        .doesNotContain("MatMul");
  }

  @Test
  public void marksSurviveAFusion() {
    String marked = SPELLED_NORM.replace("#", "@recomputation=recompute");
    assertThat(clonesIn(prepared(marked, REFERENCE))).containsExactly("LayerNormalization");
    String one = SPELLED_NORM.replace("mean) #", "mean) @recomputation=recompute");
    assertThat(clonesIn(prepared(one, REFERENCE))).containsExactly("Sub");
    assertThatThrownBy(() -> prepared(marked, with(REFERENCE, "NormOnly")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("autoRecomputation=NormOnly");
  }

  @Test
  public void aCheckpointOutlivesTheIdentityThatCarriesIt() {
    String text =
        SPELLED_NORM.replace(
            "y = MatMul(normed, v)",
            "kept = Identity(normed) @recomputation=checkpoint\ny = MatMul(kept, v)");
    assertThat(clonesIn(prepared(text, with(REFERENCE, "NormOnly")))).isEmpty();
  }
}
