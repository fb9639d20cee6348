package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A runtime that lacks bundles is right, or says that it lacks them. */
class MissingBundlesTest {
  private static final SessionOptions REFERENCE = SessionOptions.defaults().withDevice("reference");

  private static Benday keeping(Predicate<String> bundles) {
    return Benday.of(
        Registry.of(
            Suspects.BUILT_IN.entries().stream()
                .filter(entry -> bundles.test(entry.origin().bundle()))
                .toList()));
  }

  private static Benday without(String transform) {
    return keeping(bundle -> !bundle.equals("io.benday.transform." + transform));
  }

  private static float[] trained(Benday benday, SessionOptions options) {
    try (Workload workload = Workload.training("", benday, options)) {
      return workload.answer().get();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          elementwise | a = Mul(x, x); y = Sub(a, x)          | 0 2 6 12
          linear      | y = Gemm(x, x) transB=1               | 5 11 11 25
          shape       | y = Transpose(x)                      | 1 3 2 4
          reduce      | y = ReduceSum@11(x) axes=[0]          | 4 6
          norm        | y = Hardmax(x)                        | 0 1 0 1
          norm        | y = Softmax(x)                        | 0.268941 0.731059 0.268941 0.731059
          """)
  void oneFamilyAndADeviceRunAModel(String family, String nodes, String expected) {
    String text = "input x: float32[2,2]\n" + nodes.replace("; ", "\n") + "\noutput y";
    String[] words = expected.split(" ", -1);
    float[] y = new float[words.length];
    for (int index = 0; index < y.length; index++) {
      y[index] = Float.parseFloat(words[index]);
    }
    for (String device : new String[] {"reference", "cpu", "ipu-sim"}) {
      Benday minimal =
          keeping(
              bundle ->
                  bundle.equals("io.benday.ops." + family)
                      || bundle.equals("io.benday.device." + device.replace('-', '.')));
      try (InferenceSession session = minimal.inference(Model.of(GraphText.parse(text)))) {
        assertThat(session.deviceName()).isEqualTo(device);
        assertThat(session.run(new float[] {1, 2, 3, 4}, 2, 2).floats())
            .containsExactly(y, within(1e-5f));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"reference", "cpu", "ipu-sim"})
  void trainingNeedsNoPatternAndOnlyThreeTransforms(String device) {
    Benday lean =
        keeping(bundle -> bundle.matches(".*\\.(ops\\..*|device\\..*|autodiff|optimizer|keys)"));

    assertThat(trained(lean, SessionOptions.defaults().withDevice(device)))
        .containsExactly(trained(keeping(_ -> true), REFERENCE), within(1e-5f));
  }

  @ParameterizedTest
  @CsvSource({
    "autodiff, 1, differentiate",
    "autodiff, 2, differentiate",
    "optimizer, 1, optimize",
    "optimizer, 2, optimize",
    "random.keys, 1, RandomKeys"
  })
  void trainingNeverGoesOnWithoutOne(String transform, int microBatches, String mend) {
    assertThatThrownBy(() -> trained(without(transform), REFERENCE.withAccumulation(microBatches)))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining(mend);
  }

  @Test
  void aPipelineIsRefusedWithoutItsStashes() {
    SessionOptions pipelined =
        REFERENCE.with("virtualGraphMode", "Manual").with("enablePipelining", "true");

    assertThatThrownBy(() -> trained(without("pipeline"), pipelined.withAccumulation(4)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("Stash", "must be installed");
  }

  /** The Add runs after the Relu, and still needs what the mark would have it overwrite. */
  @ParameterizedTest
  @ValueSource(strings = {"reference", "cpu", "ipu-sim"})
  void anInPlaceMarkThatNothingChecksIsErased(String device) {
    String text =
        """
        input x: float32[2]
        h = Neg(x)
        r = Relu(h) @inplace=ReluInplace(0)
        y = Add(h, r)
        output y
        """;
    SessionOptions options = SessionOptions.defaults().withDevice(device);
    try (InferenceSession session =
        without("in.place").inference(Model.of(GraphText.parse(text)), options)) {
      assertThat(session.run(new float[] {1, -2}, 2).floats()).containsExactly(-1, 4);
    }
  }
}
