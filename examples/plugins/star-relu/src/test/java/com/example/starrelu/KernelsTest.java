package com.example.starrelu;

import io.benday.testkit.DeviceCheck;
import org.junit.jupiter.api.Test;

class KernelsTest {
  /** The first node reads an input, and the second may write over what the first gave. */
  private static final String TWICE =
      """
      input x: float32[rows,columns]
      constant scale: float32[] = [0.9]
      variable bias: float32[1] = [-0.4]
      once = com.example::StarRelu@1(x, scale, bias)
      y = com.example::StarRelu@1(once, scale, bias)
      output y
      """;

  @Test
  void agreeWithThePlainKernel() {
    DeviceCheck.of("cpu").using(new StarReluOnCpu()).on(TWICE).agreesWithReference();
    DeviceCheck.of("ipu-sim").using(new StarReluOnTiles()).on(TWICE).agreesWithReference();
  }

  @Test
  void theVertexTakesHalvesToo() {
    String halves = TWICE.replace("float32", "float16").replace("rows,columns", "7,33");
    DeviceCheck.of("ipu-sim").using(new StarReluOnTiles()).on(halves).agreesWithReference();
  }
}
