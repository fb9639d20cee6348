package io.benday.itests.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.itests.Hosted;
import io.benday.pass.Patterns;
import io.benday.session.InferenceSession;
import io.benday.session.Ir;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.PassObserver;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.Test;

/** The IR as a public API. {@link IrIT} runs the same under Felix. */
public class IrTest extends Hosted {
  private static final SessionOptions DEFAULTS = SessionOptions.defaults();
  private static final SessionOptions PLAIN =
      DEFAULTS.withDevice("reference").withPatterns(Patterns.parse("none"));
  private static final Map<String, Shape> TWO_ROWS =
      Map.of("x", Shape.of(2, 2), "t", Shape.of(2, 1));

  private static Model dense() {
    return Model.of(
        GraphText.parse(
            """
            input x: float32[batch,2]
            constant w: float32[2,1] = [3, -1]
            y = MatMul(x, w)
            output y
            """));
  }

  private static Map<String, Tensor> batch() {
    return Map.of(
        "x", Tensor.of(new float[] {2, 1, 0, 1}, 2, 2), "t", Tensor.of(new float[] {4, 1}, 2, 1));
  }

  private static Node add(Ir ir, String type, String input, String output) {
    return ir.addNode(OpId.onnx(type), List.of(input), List.of(output), Attributes.NONE);
  }

  private Ir withInput(SessionOptions options) {
    Ir ir = benday().ir(options);
    ir.graph().addInput("x", TensorType.of(DataType.FLOAT32, 2));
    return ir;
  }

  @Test
  public void aPreparedIrRunsOnEachDevice() {
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      Ir ir = benday().prepare(dense(), DEFAULTS.withDevice(device), Map.of("x", Shape.of(2, 2)));
      try (InferenceSession session = InferenceSession.fromIr(ir)) {
        assertThat(session.run(batch().get("x")).floats()).containsExactly(5, -1);
      }
    }
  }

  @Test
  public void aSessionFromAnIrRunsNoPass() {
    Ir ir = withInput(DEFAULTS.withDevice("reference"));
    add(ir, "Identity", "x", "same");
    add(ir, "Neg", "same", "y");
    ir.graph().addOutput(ir.value("y"));
    Ir pruned = benday().prepare(Model.of(ir.graph()), DEFAULTS);

    assertThat(pruned.graph().nodes()).noneMatch(node -> node.is("Identity"));
    try (InferenceSession session = InferenceSession.fromIr(ir)) {
      Map<String, Tensor> inputs = Map.of("x", Tensor.of(new float[] {1, -2}));

      assertThat(session.run(inputs).floats()).containsExactly(-1, 2);
      assertThat(session.profile(inputs).nodes()).anyMatch(node -> node.op().equals("Identity"));
    }
  }

  @Test
  public void aPreparedTrainingIrTrainsWithAndWithoutAccumulation() {
    for (int parts = 1; parts <= 2; parts++) {
      SessionOptions options = DEFAULTS.withAccumulation(parts);
      Ir ir = benday().prepare(dense(), Loss.mse("t"), Optimizer.sgd(0.5), options, TWO_ROWS);

      assertThat(ir.update().isPresent()).isEqualTo(parts == 2);
      try (TrainingSession session = TrainingSession.fromIr(ir)) {
        // The errors are 1 and -2, so the gradient is [2, 1] - 2 * [0, 1].
        assertThat(session.step(batch()).loss()).isEqualTo(2.5);
        assertThat(session.weights().get("w").toFloatArray()).containsExactly(2, -0.5f);
      }
    }
  }

  @Test
  public void editsToATrainingIrAreWhatItsSessionRuns() {
    Ir ir = benday().prepare(dense(), Loss.mse("t"), Optimizer.sgd(0.5), PLAIN, TWO_ROWS);
    Value updated = ir.graph().updates().getFirst().value();
    add(ir, "Neg", updated.name(), "negated");
    ir.graph().removeUpdate(ir.value("w"));
    ir.graph().addUpdate(ir.value("w"), ir.value("negated"));

    try (TrainingSession session = TrainingSession.fromIr(ir)) {
      session.step(batch());

      assertThat(session.weights().get("w").toFloatArray()).containsExactly(-2, 0.5f);
      assertThatThrownBy(() -> session.setOptimizer(Optimizer.adam(0.1)))
          .hasMessageContaining("prepare an IR for it");
    }
  }

  @Test
  public void anIrWithoutInputsOutputsOrLossStillSteps() {
    Ir ir = benday().ir(DEFAULTS);
    Value count = ir.graph().addState("count", Tensor.of(new float[] {3}));
    ir.graph().addUpdate(count, add(ir, "Neg", "count", "next").output(0));

    try (TrainingSession session = TrainingSession.fromIr(ir)) {
      session.step(Map.of());

      assertThat(session.weights().get("count").toFloatArray()).containsExactly(-3);
      assertThatThrownBy(session::optimizer).hasMessageContaining("no loss and no optimizer");
    }
  }

  @Test
  public void onlyWhatReadsTheLossOrItsGradientIsFromTheLoss() {
    Model model =
        Model.of(
            GraphText.parse(
                """
                input x: float32[2]
                constant w: float32[2] = [3, -1]
                h = Mul(x, w)
                s = Sin(h)
                loss = ReduceSum(s) keepdims=0
                output loss
                """));
    Ir ir = benday().prepare(model, Loss.tensor("loss"), Optimizer.sgd(0.5), PLAIN);
    Node slope = ir.nodesOfType("Cos").getFirst();

    assertThat(slope.settings().role()).isEqualTo(Role.BACKWARD);
    assertThat(ir.isFromLoss(slope)).isFalse();
    assertThat(ir.isFromLoss(ir.nodesOfType("Sin").getFirst())).isFalse();
    assertThat(ir.nodesFromLoss())
        .contains(
            ir.value("loss").producer().orElseThrow(),
            slope.output(0).uses().getFirst().node(),
            ir.graph().updates().getFirst().value().producer().orElseThrow());
  }

  @Test
  public void constraintsOrderBothSchedulesAndCannotCloseACycle() {
    Ir ir = withInput(DEFAULTS);
    Node first = add(ir, "Neg", "x", "a");
    Node second = add(ir, "Abs", "a", "b");
    Node third = add(ir, "Exp", "x", "c");
    ir.constrain(third, first);

    assertThatThrownBy(() -> ir.tie(second, third))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("cycle");
    assertThat(ir.schedule()).containsExactly(third, first, second);
    assertThat(ir.quickSchedule()).containsExactly(third, first, second);
  }

  @Test
  public void pruningSparesAnUnprunableNode() {
    Ir ir = withInput(PLAIN);
    add(ir, "Neg", "x", "a");
    Node kept = add(ir, "Abs", "x", "b");
    ir.setPrunable(kept, false);
    ir.applyTransform("Prune");

    assertThat(ir.graph().nodes()).containsExactly(kept);
  }

  @Test
  public void anInPlaceTypeIsTheOpWithAMark() {
    Ir ir = withInput(DEFAULTS);
    Node node =
        ir.addNode(OpId.graphcore("ReluInplace"), List.of("x"), List.of("y"), Attributes.NONE);

    assertThat(node.is("Relu")).isTrue();
    assertThat(ir.nodesOfType("ReluInplace")).containsExactly(node);
    assertThat(ir.nodesOfType("Relu")).isEmpty();
  }

  @Test
  public void anObserverSeesEachPassInOrder() {
    List<String> seen = new ArrayList<>();
    PassObserver observer = (pass, _, _) -> seen.add(pass);
    benday().prepare(dense(), Loss.mse("t"), Optimizer.sgd(1), DEFAULTS, TWO_ROWS, observer);

    assertThat(seen).containsSubsequence("Patterns", "Autodiff", "ApplyOptimizer", "Patterns");
    assertThat(seen).containsOnlyOnce("Autodiff");
  }

  @Test
  public void misuseIsNamedAndChangesNothing() {
    Ir ir = withInput(DEFAULTS);
    Node stranger = add(withInput(DEFAULTS), "Neg", "x", "y");

    assertThatThrownBy(() -> ir.applyTransform("Prun")).hasMessageContainingAll("'Prun'", "Prune");
    assertThatThrownBy(() -> add(ir, "Neg", "z", "y")).hasMessageContainingAll("'z'", "[x]");
    assertThatThrownBy(() -> add(ir, "MatMul", "x", "y")).isInstanceOf(InvalidModelException.class);
    assertThatThrownBy(() -> ir.setPrunable(stranger, false))
        .hasMessageContaining("not in this IR");
    assertThatThrownBy(() -> benday().prepare(dense(), DEFAULTS))
        .hasMessageContaining("give its whole shape");
    assertThat(ir.graph().nodes()).isEmpty();
  }

  @Test
  public void aTrainingIrRefusesAnotherBatchSize() {
    Ir ir = benday().prepare(dense(), Loss.mse("t"), Optimizer.sgd(0.5), DEFAULTS, TWO_ROWS);
    Map<String, Tensor> oneRow =
        Map.of("x", Tensor.of(new float[2], 1, 2), "t", Tensor.of(new float[1], 1, 1));

    assertThatThrownBy(() -> InferenceSession.fromIr(ir)).hasMessageContaining("for training");
    try (TrainingSession session = TrainingSession.fromIr(ir)) {
      assertThatThrownBy(() -> session.step(oneRow))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("the IR was prepared for float32[2,2]");
    }
  }
}
