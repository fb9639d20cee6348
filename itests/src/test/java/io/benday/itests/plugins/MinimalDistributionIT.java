package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Hosted;
import io.benday.itests.MinimalDistribution;
import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.options.UrlProvisionOption;

/**
 * Felix with the core, one op family and {@code reference}, and no other jar of the distribution.
 */
@RunWith(PaxExam.class)
public class MinimalDistributionIT extends Hosted {
  @Override
  @Configuration
  public Option[] distribution() throws IOException {
    List<String> kept =
        MinimalDistribution.coreAnd("benday-ops-elementwise.jar", "benday-device-reference.jar");
    return Arrays.stream(super.distribution())
        .filter(
            option ->
                !(option instanceof UrlProvisionOption jar)
                    || kept.stream().anyMatch(name -> jar.getURL().endsWith("/" + name)))
        .toArray(Option[]::new);
  }

  private static Model model(String nodes) {
    String text = "input x: float32[2,2]\n" + nodes + "\noutput y";
    return Onnx.read(Onnx.toBytes(Model.of(GraphText.parse(text))));
  }

  @Test
  public void runsAModel() {
    assertThat(benday().registry().entries().stream().map(entry -> entry.origin().bundle()))
        .containsOnly("io.benday.ops.elementwise", "io.benday.device.reference");

    try (InferenceSession session = benday().inference(model("a = Relu(x)\ny = Mul(a, x)"))) {
      assertThat(session.deviceName()).isEqualTo("reference");
      assertThat(session.run(new float[] {1, -2, 3, 4}, 2, 2).floats())
          .containsExactly(1, -0f, 9, 16);
    }
  }

  @Test
  public void refusesAnotherFamilysOp() {
    assertThatThrownBy(() -> benday().inference(model("y = MatMul(x, x)")))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("op MatMul of domain ai.onnx");
  }
}
