package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.Profile;
import io.benday.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An op keeps its plain kernel if cpu lacks a kernel for one of its parts, and says nothing. */
class FastPartsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ReduceL1(x, axes)",
        "ReduceL2(x, axes) keepdims=0",
        "ReduceSumSquare(x)",
        "ReduceLogSum(positive, axes)",
        "LpNormalization(positive) axis=1",
        "LpNormalization(x) p=1",
        "LpNormalization(zeros)",
        "RMSNormalization@23(x, x) axis=2",
        "DepthToSpace(x) blocksize=2 mode=\"CRD\"",
        "SpaceToDepth(x) blocksize=3",
        "ConvTranspose(x, w) strides=[2,2] pads=[1,0,1,2]",
        "ConvTranspose(x, w) strides=[3,3] pads=[1,1,0,0] output_padding=[2,1]"
      })
  void runsOnFastKernelsAndAgreesWithTheReference(String call) {
    Model model =
        Fixtures.parse(
            """
            input x: float32[batch,4,3,6]
            input w: float32[4,5,3,3]
            constant axes: int64[2] = [1, -1]
            positive = Exp(x)
            zeros = Sub(x, x)
            y = %s
            output y
            """
                .formatted(call));
    Map<String, Tensor> inputs =
        Map.of("x", Fixtures.wave(0, 2, 4, 3, 6), "w", Fixtures.wave(1, 4, 5, 3, 3));
    try (InferenceSession cpu = Fixtures.BENDAY.inference(model, Fixtures.on("cpu"));
        InferenceSession reference = Fixtures.BENDAY.inference(model, Fixtures.on("reference"))) {
      Profile profile = cpu.profile(inputs);

      assertThat(profile.nodes())
          .isNotEmpty()
          .noneMatch(node -> node.kernel().equals(Profile.PLAIN));
      assertThat(profile.outputs().floats())
          .containsExactly(reference.run(inputs).floats(), within(1e-4f));
    }
  }
}
