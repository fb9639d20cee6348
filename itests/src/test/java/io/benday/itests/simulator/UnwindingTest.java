package io.benday.itests.simulator;

import static io.benday.device.InputLayout.EFFICIENT;
import static io.benday.device.InputLayout.LINEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.device.InputLayout;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Hosted;
import io.benday.pass.Patterns;
import io.benday.session.InferenceSession;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.Test;

/** Inputs are laid out for the ops that read them. {@link UnwindingIT} runs the same in Felix. */
public class UnwindingTest extends Hosted {
  private static final SessionOptions PLAIN =
      SessionOptions.defaults().withPatterns(Patterns.parse("none"));
  private static final SessionOptions UNWOUND = PLAIN.withDevice("ipu-sim");
  private static final SessionOptions NOT_UNWOUND = UNWOUND.with("enableUnwinding", "false");

  /** The convolution reads one of the two images, and two of the three filters. */
  private static final String SLICED =
      """
      opset 9
      input data: float32[2,2,4,4]
      input filters: float32[3,2,3,3]
      image = Slice(data) starts=[0] ends=[1] axes=[0]
      some = Slice(filters) starts=[0] ends=[2] axes=[0]
      y = Conv(image, some) pads=[1,1,1,1]
      output y
      """;

  private static final String REARRANGED =
      """
      opset 9
      input data: float32[1,32]
      input filters: float32[36]
      constant dataShape: int64[4] = [4, 4, 2, 1]
      constant filterShape: int64[4] = [3, 3, 2, 2]
      a = Reshape(data, dataShape)
      image = Transpose(a) perm=[3,2,1,0]
      b = Reshape(filters, filterShape)
      kernel = Transpose(b) perm=[3,2,1,0]
      y = Conv(image, kernel) pads=[1,1,1,1]
      output y
      """;

  private static final String DENSE =
      """
      input x: float32[48,96]
      input weights: float32[64,96]
      input gain: float32[96]
      input bias: float32[64]
      scaled = Mul(x, gain)
      turned = Transpose(weights) perm=[1,0]
      product = MatMul(scaled, turned)
      y = Add(product, bias)
      output y
      """;

  private static Model model(String text) {
    return Model.of(GraphText.parse(text));
  }

  private static Map<String, Tensor> data(String text) {
    Random random = new Random(3);
    Map<String, Tensor> data = new HashMap<>();
    for (var input : GraphText.parse(text).inputs()) {
      Tensor tensor = Tensor.zeros(input.tensorType());
      tensor.setDoubles(random.doubles(tensor.size(), -1, 1).toArray());
      data.put(input.name(), tensor);
    }
    return data;
  }

  private Map<String, InputLayout> layouts(String text, SessionOptions options) {
    try (InferenceSession session = benday().inference(model(text), options)) {
      return session.prepare(Map.of()).inputLayouts().orElseThrow();
    }
  }

  /** Returns the bytes that pass between tiles, after checking the result. */
  private long bytesExchanged(String text, SessionOptions options) {
    try (InferenceSession session = benday().inference(model(text), options);
        InferenceSession oracle = benday().inference(model(text), PLAIN.withDevice("reference"))) {
      Profile profile = session.profile(data(text));

      assertThat(profile.outputs().floats())
          .containsExactly(oracle.run(data(text)).floats(), within(1e-4f));
      return profile.simulation().orElseThrow().steps().stream()
          .mapToLong(step -> step.cost().exchangeBytes())
          .sum();
    }
  }

  @Test
  public void aConvolutionLaysOutInputsOfWhichItReadsOnlySlices() {
    assertThat(layouts(SLICED, UNWOUND)).isEqualTo(Map.of("data", EFFICIENT, "filters", EFFICIENT));
  }

  @Test
  public void aConvolutionLaysOutInputsThroughReshapesAndTransposes() {
    assertThat(layouts(REARRANGED, UNWOUND))
        .isEqualTo(Map.of("data", EFFICIENT, "filters", EFFICIENT));
  }

  @Test
  public void anInputThatNoOpHasAPreferenceForIsLinear() {
    assertThat(layouts("input x: float32[8,64]\ny = Relu(x)\noutput y", UNWOUND))
        .isEqualTo(Map.of("x", LINEAR));
  }

  @Test
  public void whatIsOnlyBroadcastIsLinear() {
    assertThat(layouts(DENSE, UNWOUND))
        .isEqualTo(Map.of("x", EFFICIENT, "weights", EFFICIENT, "gain", LINEAR, "bias", LINEAR));
  }

  @Test
  public void withoutUnwindingEveryInputIsLinear() {
    assertThat(layouts(DENSE, NOT_UNWOUND).values()).containsOnly(LINEAR);
  }

  @Test
  public void unwoundLayoutsExchangeFewerBytesThanLinearOnes() {
    for (String tiles : new String[] {"4", "16", "1472"}) {
      for (String text : new String[] {SLICED, REARRANGED, DENSE}) {
        assertThat(bytesExchanged(text, UNWOUND.with("tilesPerIpu", tiles)))
            .as("on %s tiles:%n%s", tiles, text)
            .isLessThan(bytesExchanged(text, NOT_UNWOUND.with("tilesPerIpu", tiles)));
      }
    }
  }
}
