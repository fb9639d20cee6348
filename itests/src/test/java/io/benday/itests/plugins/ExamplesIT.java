package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.benday.error.InvalidInputException;
import io.benday.error.RunFailedException;
import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.BundleException;

/** Uses each example plug-in's own jar, in the assembled distribution. */
@RunWith(PaxExam.class)
public class ExamplesIT extends WithExamples {
  private static final Model SPELLED_OUT =
      model(
          """
          input x: float32[3]
          variable scale: float32[] = [2]
          variable bias: float32[] = [-1]
          relu = Relu(x)
          square = Mul(relu, relu)
          scaled = Mul(scale, square)
          y = Add(scaled, bias)
          output y
          """);

  @Test
  public void thePatternFusesAndEachDeviceUsesItsKernel() throws BundleException {
    assertThat(profile(SPELLED_OUT, "reference").nodes()).hasSize(4);

    install("star-relu");

    Map<String, String> kernels =
        Map.of("reference", Profile.PLAIN, "cpu", "StarReluOnCpu", "ipu-sim", Profile.TILES);
    kernels.forEach(
        (device, kernel) -> {
          Profile profile = profile(SPELLED_OUT, device);
          assertThat(profile.nodes())
              .extracting(time -> time.node().op().type() + " on " + time.kernel())
              .containsExactly("StarRelu on " + kernel);
          assertThat(profile.outputs().floats()).containsExactly(Y.toFloatArray());
        });
  }

  @Test
  public void theOpTrainsOnEveryDeviceAsItsPartsDo() throws BundleException {
    float[] expected = trained(SPELLED_OUT, "reference");

    install("star-relu");
    install("nan-check");

    for (String device : List.of("reference", "cpu", "ipu-sim", "nan-check")) {
      assertThat(trained(STAR_RELU, device)).as(device).containsExactly(expected, within(1e-5f));
    }
  }

  @Test
  public void theTransformBringsItsOption() throws BundleException {
    Model sum =
        model(
            """
            input x: float32[1,2]
            constant w: float32[2,1] = [1, 1]
            y = MatMul(x, w)
            output y
            """);
    SessionOptions options = on("cpu").with("roundProducts", "bfloat16");
    assertThatThrownBy(() -> benday().inference(sum, options))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("no option named 'roundProducts'");

    install("round-products");

    try (InferenceSession session = benday().inference(sum, options)) {
      assertThat(session.run(new float[] {4096, 11}, 1, 2).floats()).containsExactly(4096);
    }
  }

  @Test
  public void theDeviceFindsTheFirstNan() throws BundleException {
    Model roots = model("input x: float32[3]\nroot = Sqrt(x)\ny = Neg(root)\noutput y");

    install("nan-check");

    assertThatThrownBy(() -> profile(roots, "nan-check"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("Sqrt", "gave NaN at element 0");
  }

  @Test
  public void trainingMovesToTheDeviceAndBack() throws BundleException {
    install("nan-check");

    try (TrainingSession session = training(SPELLED_OUT, "reference")) {
      for (String device : List.of("nan-check", "reference", "nan-check")) {
        session.moveTo(device);
        step(session);
      }
      assertThat(scaleAndBias(session)).containsExactly(trained(SPELLED_OUT, "reference"));
    }
  }

  private float[] trained(Model model, String device) {
    try (TrainingSession session = training(model, device)) {
      for (int count = 0; count < 3; count++) {
        step(session);
      }
      return scaleAndBias(session);
    }
  }

  private TrainingSession training(Model model, String device) {
    return benday().training(model, Loss.mse("label"), Optimizer.sgd(0.01), on(device));
  }

  private static void step(TrainingSession session) {
    session.step(Map.of("x", X, "label", Tensor.of(new float[] {0, 1, 2})));
  }

  private static float[] scaleAndBias(TrainingSession session) {
    Map<String, Tensor> weights = session.weights();
    return new float[] {
      weights.get("scale").toFloatArray()[0], weights.get("bias").toFloatArray()[0]
    };
  }
}
