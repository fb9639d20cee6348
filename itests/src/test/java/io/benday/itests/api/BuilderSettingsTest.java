package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Recomputation;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.pass.Patterns;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BuilderSettingsTest {
  private final Builder b = Fixtures.BENDAY.builder();
  private final Value x = b.input("x", DataType.FLOAT32, 2, 2);

  private Model throughAFile() {
    return Onnx.read(Onnx.toBytes(b.build()));
  }

  @Test
  void everySettingSurvivesAFile() {
    Value y = b.pipelineStage(b.virtualGraph(b.apply("Relu", x), 1), 2);
    b.inPlacePreferences(y, Map.of("ReluInplace", 30.0));
    b.schedulePriority(b.recomputeOutput(y), -1.5);
    b.excludePatterns(b.excludePatterns(y, "InPlace"), "FuseGelu");
    b.output("y", y);

    assertThat(throughAFile().graph().nodes().getFirst().settings())
        .isEqualTo(
            Settings.DEFAULT
                .withIpu(1)
                .withStage(2)
                .withInPlacePreferences(Map.of("ReluInplace", 30.0))
                .withRecomputation(Recomputation.RECOMPUTE)
                .withPriority(-1.5)
                .withExcludedPatterns(Set.of("InPlace", "FuseGelu")));
  }

  @Test
  void aCheckpointSurvivesAFile() {
    b.output("y", b.checkpointOutput(b.apply("Relu", x)));

    assertThat(throughAFile().graph().nodes().getFirst().settings())
        .isEqualTo(Settings.DEFAULT.withRecomputation(Recomputation.CHECKPOINT));
  }

  @Test
  void scopesNestAndEndEvenOnAnError() {
    Value inner =
        b.onVirtualGraph(1, () -> b.apply("Abs", b.inPipelineStage(3, () -> b.apply("Neg", x))));
    assertThatThrownBy(() -> b.onVirtualGraph(2, () -> b.apply("MatMul", x)))
        .isInstanceOf(InvalidModelException.class);
    b.output("y", b.apply("Exp", inner));

    assertThat(b.build().graph().nodes())
        .extracting(node -> node.settings().toString())
        .containsExactly("@ipu=1 @stage=3", "@ipu=1", "");
  }

  @Test
  void aModelThatOnlyStoresNeedsNoOutput() {
    b.op(OpId.graphcore("RemoteStore"), b.apply("Neg", x)).with("bufferid", 7).withoutOutputs();

    try (InferenceSession session = InferenceSession.open(throughAFile())) {
      session.run(new float[] {1, 2, 3, 4});

      assertThat(session.copyFromRemoteBuffer("RB_7", 0).toFloatArray())
          .containsExactly(-1, -2, -3, -4);
    }
  }

  @Test
  void anUnsafeInPlaceTypeInAFileChangesNoResult() {
    byte[] file =
        Onnx.toBytes(
            Fixtures.parse(
                """
                input x: float32[2]
                a = Neg(x)
                b = ai.graphcore::ScaleInplace@1(a) scale=2.0
                y = Add(a, b)
                output y
                """));
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      for (String patterns : List.of("default", "none", "default,-InPlace")) {
        SessionOptions options =
            SessionOptions.defaults().withDevice(device).withPatterns(Patterns.parse(patterns));
        try (InferenceSession session = Fixtures.BENDAY.inference(Onnx.read(file), options)) {
          assertThat(session.run(new float[] {1, -2}).floats()).containsExactly(-3, 6);
        }
      }
    }
  }

  @Test
  void popArtsPatternNamesHoldBackTheirCounterparts() {
    Value kept = b.excludePatterns(b.apply("Identity", x), "PostNRepl", "MatMulOp");
    b.output("y", b.apply("Sin", b.apply("Identity", b.apply("Cos", kept))));
    SessionOptions options =
        SessionOptions.defaults()
            .withDevice("reference")
            .withPatterns(Patterns.parse("default,-InPlace"));

    assertThat(Fixtures.BENDAY.prepare(throughAFile(), options).schedule())
        .extracting(Node::typeName)
        .containsExactly("Identity", "Cos", "Sin");
  }

  @Test
  void aConstantMayCarryHints() {
    Value two = b.op("Constant").with("value_float", 2f).with("__debug_info_id", 7).output();
    b.output("y", b.apply("Mul", x, two));

    try (InferenceSession session = InferenceSession.open(throughAFile())) {
      assertThat(session.run(Map.of("x", Tensor.of(new float[] {1, 2, 3, 4}, 2, 2))).floats())
          .containsExactly(2, 4, 6, 8);
    }
  }

  @Test
  void anUnknownExcludedPatternIsFoundWhenCompiling() {
    b.output("y", b.excludePatterns(b.apply("Neg", x), "NoSuchPattern"));

    assertThatThrownBy(() -> InferenceSession.open(throughAFile()))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContainingAll("Neg node", "'NoSuchPattern'");
  }

  @Test
  void mistakesAreRefusedAtOnce() {
    Value y = b.apply("MatMul", x, x);

    assertThatThrownBy(() -> b.weight("w", Tensor.of(new float[24], 4, 4)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("24", "[4,4]");
    assertThatThrownBy(() -> b.virtualGraph(x, 0)).hasMessageContaining("no node computes 'x'");
    assertThatThrownBy(() -> b.pipelineStage(y, -1)).hasMessageContaining("cannot be -1");
    assertThatThrownBy(() -> b.serializeMatMul(y, "rows", 2)).hasMessageContaining("reducing_dim");
    assertThatThrownBy(() -> b.serializeMatMul(b.apply("Neg", x), "none", 1))
        .hasMessageContaining("only a MatMul");
  }
}
