package io.benday.itests;

import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A stack of equal dense layers, with seeded weights, and data for it. */
public record DenseStack(int layers, int width) {
  /** The input is {@code x}, and the output {@code y}, both with any number of rows. */
  public Model model() {
    Graph graph = GraphText.parse("input x: float32[batch," + width + "]");
    Value last = graph.value("x");
    for (int layer = 0; layer < layers; layer++) {
      Value weight = graph.addConstant("w" + layer, noise(layer, 1.5 / width, width, width));
      Value bias = graph.addConstant("b" + layer, noise(-layer - 1, 0.01, width));
      Value product = add(graph, "MatMul", "p" + layer, last, weight);
      Value sum = add(graph, "Add", "s" + layer, product, bias);
      last = add(graph, "Tanh", layer == layers - 1 ? "y" : "h" + layer, sum);
    }
    graph.addOutput(last);
    return Model.of(graph);
  }

  public long layerBytes() {
    return (long) width * width * Float.BYTES;
  }

  /** Returns {@code x} and the label {@code t}, with these dimensions before the width. */
  public Map<String, Tensor> batch(long seed, long... rows) {
    long[] dims = Arrays.copyOf(rows, rows.length + 1);
    dims[rows.length] = width;
    return Map.of("x", noise(100 + seed, 1, dims), "t", noise(200 + seed, 0.1, dims));
  }

  private static Value add(Graph graph, String type, String output, Value... inputs) {
    return graph
        .addNode(OpId.onnx(type), Attributes.NONE, List.of(inputs), List.of(output))
        .output(0);
  }

  private static Tensor noise(long seed, double variance, long... dims) {
    Random random = new Random(seed);
    float[] data = new float[(int) Shape.of(dims).size()];
    for (int index = 0; index < data.length; index++) {
      data[index] = (float) ((random.nextFloat() - 0.5) * Math.sqrt(12 * variance));
    }
    return Tensor.of(data, dims);
  }
}
