package io.benday.benchmarks;

import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import java.util.Random;

/** A graph of one kernel's work, and the floating-point operations that the plain method takes. */
public enum Kernel {
  MATMUL_SQUARE(
      2.0 * 512 * 512 * 512, "x: float32[512,512]", "w: float32[512,512]", "y = MatMul(x, w)"),
  MATMUL_SKINNY(
      2.0 * 13 * 384 * 1536, "x: float32[13,384]", "w: float32[384,1536]", "y = MatMul(x, w)"),
  MATMUL_ODD(2.0 * 77 * 301 * 203, "x: float32[77,301]", "w: float32[301,203]", "y = MatMul(x, w)"),
  CONV_3X3(
      2.0 * 28 * 28 * 128 * 128 * 9,
      "x: float32[1,128,28,28]",
      "w: float32[128,128,3,3]",
      "y = Conv(x, w) pads=[1,1,1,1]"),
  CONV_STRIDED(
      2.0 * 14 * 14 * 256 * 256 * 9,
      "x: float32[1,256,28,28]",
      "w: float32[256,256,3,3]",
      "y = Conv(x, w) pads=[1,1,1,1] strides=[2,2]"),
  CONV_DEPTHWISE(
      2.0 * 14 * 14 * 384 * 49,
      "x: float32[1,384,14,14]",
      "w: float32[384,1,7,7]",
      "y = Conv(x, w) pads=[3,3,3,3] group=384"),
  ATTENTION(
      4.0 * 12 * 128 * 128 * 64,
      "x: float32[12,128,64]",
      "w: float32[12,64,128]",
      "scores = MatMul(x, w)\nweights = Softmax(scores)\ny = MatMul(weights, x)");

  final double operations;
  private final String text;

  Kernel(double operations, String input, String weights, String nodes) {
    this.operations = operations;
    this.text = "input %s\ninput %s\n%s\noutput y".formatted(input, weights, nodes);
  }

  /** Returns a model with the input {@code x}, and random constant weights. */
  Model model() {
    Graph graph = GraphText.parse(text);
    Value weights = graph.value("w");
    graph.redefine(weights, Value.Kind.CONSTANT, noise(weights));
    return Model.of(graph);
  }

  static Tensor noise(Value like) {
    Tensor data = Tensor.zeros(like.tensorType());
    data.setDoubles(new Random(0).doubles(data.size(), -0.5, 0.5).toArray());
    return data;
  }
}
