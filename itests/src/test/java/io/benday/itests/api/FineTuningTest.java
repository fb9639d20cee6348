package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class FineTuningTest {
  private static final String SCALED =
      "input x: float32[%s]\nconstant w: float32[1] = [1]\nout = Mul(x, w)\noutput out";

  @Parameter String device;

  private TrainingSession open(Model model, Loss loss) {
    return Fixtures.BENDAY.training(model, loss, Optimizer.sgd(0.5), Fixtures.on(device));
  }

  private double loss(String dims, Loss loss, Tensor x, Tensor label) {
    try (TrainingSession session = open(Fixtures.parse(SCALED.formatted(dims)), loss)) {
      return session.step(Map.of("x", x, "y", label)).loss();
    }
  }

  @Test
  void trainsANewHeadAlone() {
    Builder b = Fixtures.BENDAY.builder(Fixtures.mlp());
    b.output(
        "logits",
        b.apply("MatMul", b.removeOutput("out"), b.weight("head.w", Fixtures.wave(5, 2, 3))));
    SessionOptions options = Fixtures.on(device).withTrained("head.*", "b?").withFrozen("b1");
    try (TrainingSession session =
        Fixtures.BENDAY.training(b.build(), Loss.crossEntropy("y"), Optimizer.adam(0.1), options)) {
      Map<String, Tensor> batch =
          Map.of("x", Fixtures.wave(0, 3, 3), "y", Tensor.of(new int[] {2, 2, 0}));
      assertThat(session.step(batch).loss()).isGreaterThan(session.evaluate(batch).loss());
      assertThat(session.weights().keySet()).containsExactly("b2", "head.w");
    }
  }

  @Test
  void partsTheWeightsThatAnExporterMergedButNotThoseThatAModelShares() {
    for (String nodeName : List.of("Identity_0", "/tie/Identity")) {
      Model model =
          Fixtures.parse(
              """
              constant a: float32[1] = [1]
              b = Identity(a)
              twice = Add(b, b)
              cost = Add(a, twice)
              output cost
              """);
      model.graph().nodes().getFirst().setName(nodeName);
      try (TrainingSession session = open(model, Loss.tensor("cost"))) {
        session.step(Map.of());
        assertThat(Fixtures.flat(session.weights()))
            .containsExactly(
                nodeName.startsWith("/") ? new double[] {-0.5} : new double[] {0.5, 0});
      }
    }
  }

  @Test
  void saysWhenTheBatchSizeIsFixed() {
    Map<String, Tensor> three = Map.of("x", Fixtures.wave(0, 3, 2), "y", Fixtures.wave(0, 3, 2));
    try (TrainingSession session = open(Fixtures.parse(SCALED.formatted("4,2")), Loss.mse("y"))) {
      assertThatThrownBy(() -> session.step(three))
          .hasMessageContainingAll("fixed at 4", "batch size", "dynamic");
    }
    Model inside =
        Fixtures.parse(
            """
            input x: float32[n,2]
            constant shape: int64[2] = [1, -1]
            constant w: float32[2,2] = [1, 0, 0, 1]
            flat = Reshape(x, shape)
            out = MatMul(flat, w)
            output out
            """);
    try (TrainingSession session = open(inside, Loss.mse("y"));
        InferenceSession inference = Fixtures.BENDAY.inference(inside, Fixtures.on(device))) {
      assertThatThrownBy(() -> session.step(three))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("batch size", "fixed at 1", "Reshape", "dynamic");
      assertThatThrownBy(() -> inference.run(three.get("x"))).hasMessageContaining("fixed at 1");
    }
  }

  @Test
  void namesAllMissingGradientsWhenItOpens() {
    record Opaque(String type) implements OpDefinition, PlainKernel {
      @Override
      public OpId id() {
        return OpId.benday(type);
      }

      @Override
      public List<ValueType> infer(Operands operands) {
        return List.of(operands.floating(0));
      }

      @Override
      public void evaluate(Invocation call) {
        call.output(0).mapFrom(call.input(0), x -> x);
      }
    }
    var benday = Fixtures.BENDAY.with(new Opaque("First")).with(new Opaque("Second"));
    Builder b = benday.builder(Fixtures.mlp());
    Value first = b.op(OpId.benday("First"), b.removeOutput("out")).output();
    b.output("both", b.op(OpId.benday("Second"), first).output());
    assertThatThrownBy(
            () -> benday.training(b.build(), Loss.mse("y"), Optimizer.sgd(1), Fixtures.on(device)))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContainingAll("First", "Second");
  }

  @Test
  void fitsLabelsOfOtherTypesAndWithAUnitAxisMoreOrLess() {
    Tensor column = Tensor.of(new float[] {1, -2}, 2, 1);
    Tensor flags = Tensor.of(new int[] {1, 0});
    assertThat(loss("n,1", Loss.mse("y"), column, flags)).isEqualTo(2);
    assertThat(loss("n,1", Loss.l1("y"), column, flags)).isEqualTo(1);
    assertThat(loss("n,1", Loss.bce("y"), column, flags))
        .isCloseTo((Math.log1p(Math.exp(-1)) + Math.log1p(Math.exp(-2))) / 2, within(1e-6));
    Tensor logits = Tensor.of(new float[] {0, 1}, 1, 2);
    assertThat(loss("n,2", Loss.crossEntropy("y"), logits, Tensor.of(new float[] {0}, 1, 1)))
        .isCloseTo(Math.log1p(Math.E), within(1e-6));
    assertThatThrownBy(
            () -> loss("n,2", Loss.crossEntropy("y"), logits, Tensor.of(new float[] {0.5f})))
        .hasMessageContaining("whole numbers");
  }

  @Test
  void classesMayBeOnTheLastAxis() {
    Tensor logits = Tensor.of(new float[] {0, 1, 5, 5, 2, 0}, 1, 3, 2);
    Tensor labels = Tensor.of(new long[] {0, -1, 0}, 1, 3);
    Loss loss = Loss.crossEntropy("y", -1);
    double expected = (Math.log1p(Math.E) + Math.log1p(Math.exp(-2))) / 2;
    assertThat(loss("n,3,2", loss.withClassAxis(-1), logits, labels))
        .isCloseTo(expected, within(1e-6));
    assertThat(loss("n,t,2", loss, logits, labels)).isCloseTo(expected, within(1e-6));
    assertThatThrownBy(() -> loss("n,3,2", loss, logits, labels))
        .hasMessageContaining("class axis -1");
  }
}
