package com.example.starrelu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelsTest {
  /** The first node reads an input, and the second may write over what the first gave. */
  private static final Model TWICE =
      Model.of(
          GraphText.parse(
              """
              input x: float32[size]
              constant scale: float32[] = [0.9]
              constant bias: float32[1] = [-0.4]
              once = com.example::StarRelu@1(x, scale, bias)
              y = com.example::StarRelu@1(once, scale, bias)
              output y
              """));

  @ParameterizedTest
  @CsvSource({
    "cpu, StarReluOnCpu, 1",
    "cpu, StarReluOnCpu, 8192",
    "cpu, StarReluOnCpu, 20001",
    "ipu-sim, tiles, 1",
    "ipu-sim, tiles, 20001"
  })
  void agreeWithThePlainKernel(String device, String kernel, int size) {
    Tensor x = Tensor.of(new float[size]);
    Random random = new Random(1);
    x.mapFrom(x, _ -> random.nextDouble(-2, 2));

    Profile fast = profile(device, x);

    assertThat(fast.nodes()).extracting(Profile.NodeTime::kernel).containsExactly(kernel, kernel);
    assertThat(fast.outputs().floats())
        .containsExactly(profile("reference", x).outputs().floats(), within(1e-5f));
  }

  private static Profile profile(String device, Tensor x) {
    try (InferenceSession session =
        InferenceSession.open(TWICE, SessionOptions.defaults().withDevice(device))) {
      return session.profile(Map.of("x", x));
    }
  }
}
