package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.TrainingSession;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import org.junit.jupiter.api.Test;

class BuilderTest {
  private static float[] throughAFile(Model model, float... input) {
    try (InferenceSession session = InferenceSession.open(Onnx.toBytes(model))) {
      return session.run(input).floats();
    }
  }

  @Test
  void weightsAreTrainedAndConstantsAreNot() {
    Builder b = Fixtures.BENDAY.builder();
    Value x = b.input("x", DataType.FLOAT32, 2);
    Value scaled = b.mul(x, b.weight("w", Tensor.of(new float[] {2, 3})));
    b.output("y", b.add(scaled, b.constant(Tensor.of(new float[] {10, 20}))));
    assertThat(throughAFile(b.build(), 1, 1)).containsExactly(12, 23);
    Model read = Onnx.read(Onnx.toBytes(b.build()));
    try (TrainingSession session = TrainingSession.open(read, Loss.mse("t"), Optimizer.sgd(1))) {
      assertThat(session.weights()).containsOnlyKeys("w");
    }
  }

  @Test
  void aNewHeadFollowsTheModelsOpset() {
    Model old =
        Fixtures.parse(
            "opset 11\ninput x: float32[n,2]\ny = Relu(x)\nz = Neg(y)\noutput y\noutput z");
    Builder b = Fixtures.BENDAY.builder(old);
    b.removeOutput("z");
    b.output("y", b.reshape(b.reduceSum(b.removeOutput("y"), true, 1), -1));
    Model extended = b.build();
    assertThat(extended.graph().nodes())
        .extracting(node -> node.op().toString())
        .containsExactly("Relu@11", "ReduceSum@11", "Reshape@11");
    assertThat(throughAFile(extended, 1, 2, -3, 4)).containsExactly(3, 4);
    assertThat(old.graph().outputs()).hasSize(2);
  }

  @Test
  void anInputOrAnotherOutputMayBeAnOutputToo() {
    Builder b = Fixtures.BENDAY.builder();
    Value x = b.input("x", DataType.FLOAT32, 1);
    Value negated = b.apply("Neg", x);
    b.output("echo", x);
    b.output("first", negated);
    b.output("second", negated);
    try (InferenceSession session = InferenceSession.open(Onnx.toBytes(b.build()))) {
      assertThat(session.outputs())
          .hasToString("[echo: float32[1], first: float32[1], second: float32[1]]");
      assertThat(session.run(new float[] {3}).floats("second")).containsExactly(-3);
    }
  }

  @Test
  void aMistakeIsReportedByTheCallThatMakesIt() {
    Builder b = Fixtures.BENDAY.builder(17);
    Value x = b.input("x", DataType.FLOAT32, 2, 3);
    assertThatThrownBy(() -> b.apply("MatMul", x, x)).isInstanceOf(InvalidModelException.class);
    assertThatThrownBy(() -> b.apply("Rleu", x)).isInstanceOf(UnsupportedModelException.class);
    assertThatThrownBy(() -> b.output("x", b.apply("Neg", x))).hasMessageContaining("is taken");
    assertThatThrownBy(b::build).hasMessageContaining("no outputs");
    b.output("y", b.op(OpId.onnx("Relu"), x).output());
    assertThatThrownBy(b::build).hasMessageContaining("a file has only one");
  }
}
