package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.session.Builder;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class InferenceTest {
  @Parameter String device;

  private InferenceSession open(Model model) {
    return Fixtures.BENDAY.inference(model, Fixtures.on(device).with("planCacheSize", "3"));
  }

  private InferenceSession open(String text) {
    return open(Fixtures.parse(text));
  }

  @Test
  void aHalfPrecisionInputTakesFloatsAndRoundsThem() {
    try (InferenceSession session = open("input x: float16[n]\ny = Neg(x)\noutput y")) {
      // float16 has 11 bits of precision.
      assertThat(session.run(new float[] {1.5f, 2049}).floats()).containsExactly(-1.5f, -2048);
    }
  }

  @Test
  void opensFromAPathBytesOrAStream(@TempDir Path folder) throws IOException {
    Builder builder = Fixtures.BENDAY.builder();
    Value x = builder.input("x", DataType.FLOAT32, "batch", 2);
    builder.output(
        "y", builder.apply("MatMul", x, builder.weight("w", Tensor.of(new float[] {1, 10}, 2, 1))));
    Path file = folder.resolve("model.onnx");
    builder.save(file);
    byte[] bytes = Files.readAllBytes(file);
    SessionOptions options = Fixtures.on(device);
    for (InferenceSession session :
        List.of(
            InferenceSession.open(file, options),
            InferenceSession.open(bytes, options),
            InferenceSession.open(new ByteArrayInputStream(bytes), options))) {
      try (session) {
        assertThat(session.inputs()).hasToString("[x: float32[batch,2]]");
        assertThat(session.run(new float[] {1, 2, 3, 4}).floats()).containsExactly(21, 43);
      }
    }
  }

  @Test
  void threadsWithMoreShapesThanTheCacheHoldsGetTheSingleThreadAnswers() throws Exception {
    try (InferenceSession session = open(Fixtures.convNet());
        ExecutorService pool = Executors.newFixedThreadPool(16)) {
      List<Tensor> inputs =
          IntStream.rangeClosed(1, 5).mapToObj(rows -> Fixtures.wave(rows, rows, 1, 5, 5)).toList();
      List<float[]> expected = inputs.stream().map(input -> session.run(input).floats()).toList();
      List<Future<float[]>> results = new ArrayList<>();
      for (int run = 0; run < 200; run++) {
        Tensor input = inputs.get(run % 5);
        results.add(pool.submit(() -> session.run(input).floats()));
      }
      for (int run = 0; run < 200; run++) {
        assertThat(results.get(run).get()).containsExactly(expected.get(run % 5));
      }
    }
  }

  @Test
  void shapeArithmeticFollowsTheFedShape() {
    try (InferenceSession session =
        open(
            """
            input x: float32[n,n]
            constant one: int64[1] = [1]
            shape = Shape(x)
            wider = Add(shape, one)
            y = ConstantOfShape(wider)
            output y
            """)) {
      assertThat(session.run(new float[6], 2, 3).first().shape()).isEqualTo(Shape.of(3, 4));
      assertThat(session.run(new float[0], 0, 1).first().shape()).isEqualTo(Shape.of(1, 2));
    }
  }

  @Test
  void aShapeMayDependOnValues() {
    try (InferenceSession session =
        open("input x: float32[4]\nat = NonZero(x)\ny = Add(at, at)\noutput y")) {
      assertThat(session.run(new float[] {0, 5, 0, 5}).first().toLongArray()).containsExactly(2, 6);
      assertThat(session.run(new float[] {1, 1, 1, 0}).first().toLongArray())
          .containsExactly(0, 2, 4);
      assertThat(session.run(new float[4]).first().shape()).isEqualTo(Shape.of(1, 0));
    }
  }

  @Test
  void aReshapeTargetMayBeFed() {
    try (InferenceSession session =
        open(
            "input x: float32[6]\ninput to: int64[2]\nr = Reshape(x, to)\ny = Transpose(r)\noutput y")) {
      Tensor x = Tensor.of(new float[] {0, 1, 2, 3, 4, 5});
      assertThat(session.run(Map.of("x", x, "to", Tensor.of(new long[] {2, 3}))).floats())
          .containsExactly(0, 3, 1, 4, 2, 5);
      assertThatThrownBy(() -> session.run(Map.of("x", x, "to", Tensor.of(new long[] {4, 4}))))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("Reshape node");
      assertThat(session.run(Map.of("x", x, "to", Tensor.of(new long[] {3, 2}))).floats())
          .containsExactly(0, 2, 4, 1, 3, 5);
    }
  }

  @Test
  void shapesThatClashAreTheInputsFault() {
    try (InferenceSession session =
        open("input a: float32[n]\ninput b: float32[n]\ny = Add(a, b)\noutput y")) {
      assertThatThrownBy(
              () -> session.run(Map.of("a", Fixtures.wave(0, 2), "b", Fixtures.wave(0, 3))))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContainingAll("'a' float32[2]", "'b' float32[3]", "Add node");
    }
    assertThatThrownBy(
            () -> open("input a: float32[2]\ninput b: float32[3]\ny = Add(a, b)\noutput y"))
        .isInstanceOf(InvalidModelException.class);
  }

  @Test
  void theCallersArraysAndEarlierResultsStayAsTheyAre() {
    try (InferenceSession session =
        open(
            "input x: float32[2]\nsame = Identity(x)\nr = Relu(x)\ny = Add(r, r)\noutput y\noutput same")) {
      float[] x = {-1, 2};
      Outputs first = session.run(x);
      first.tensor("same").setDouble(0, 99);
      session.run(new float[] {7, 7});
      assertThat(x).containsExactly(-1, 2);
      assertThat(first.floats("y")).containsExactly(0, 4);
    }
  }

  @Test
  void aProfileNamesNodesAndKernels() {
    try (InferenceSession session = open("input x: float32[2]\ny = Softmax(x)\noutput y")) {
      Profile profile = session.profile(Map.of("x", Tensor.of(new float[2])));
      assertThat(profile.nodes()).isNotEmpty().allMatch(node -> !node.kernel().isEmpty());
      assertThat(profile.outputs().floats()).containsExactly(0.5f, 0.5f);
    }
  }
}
