package io.benday.tile.linear;

import static io.benday.tensor.DataType.FLOAT32;
import static io.benday.tile.ops.ProductOptions.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.ir.Attributes;
import io.benday.op.Window;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.ConvParams;
import io.benday.tile.ops.Convolutions;
import io.benday.tile.ops.Convolutions.Pass;
import io.benday.tile.ops.ProductOptions;
import io.benday.tile.ops.ProductPlan;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ConvolutionsTest {
  /** Takes the places of one product in the input, the weights and the output. */
  private interface Term {
    void visit(int input, int weight, int output);
  }

  @Property(seed = "7", tries = 90)
  void eachPassAgreesWithPlainLoops(@ForAll long seed, @ForAll Pass pass) {
    Random random = new Random(seed);
    Bench bench = new Bench(List.of(1, 4, 7, 64, 1472).get(random.nextInt(5)));
    TileGraph graph = bench.graph;
    Sequence program = bench.program;
    ConvParams params = anyConvolution(random);
    ProductOptions options = DEFAULT.withAvailableMemory(random.nextBoolean() ? 0.6 : 0.001);
    TileTensor x = Convolutions.createInput(graph, params, options, "x");
    TileTensor w =
        random.nextBoolean()
            ? Convolutions.createWeights(graph, params, options, "w")
            : Convolutions.createInputGradientWeights(graph, params, options, "w");
    TileTensor dy = Convolutions.createOutputGradient(graph, params, options, "dy");
    double[] xs = bench.feed(x);
    double[] ws = bench.feed(w);
    double[] dys = bench.feed(dy);
    TileTensor result =
        switch (pass) {
          case FORWARD -> Convolutions.convolve(graph, x, w, params, options, program, "y");
          case INPUT_GRADIENT ->
              Convolutions.inputGradient(graph, dy, w, params, options, program, "dx");
          case WEIGHT_GRADIENT ->
              Convolutions.weightGradient(graph, dy, x, params, options, program, "dw");
        };
    double[] expected = new double[(int) result.size()];
    forEachTerm(
        params,
        switch (pass) {
          case FORWARD -> (i, k, o) -> expected[o] += xs[i] * ws[k];
          case INPUT_GRADIENT -> (i, k, o) -> expected[i] += dys[o] * ws[k];
          case WEIGHT_GRADIENT -> (i, k, o) -> expected[k] += dys[o] * xs[i];
        });

    assertThat(bench.run(result)).containsExactly(expected);
  }

  private static ConvParams anyConvolution(Random random) {
    int rank = 1 + random.nextInt(3);
    long groups = 1L + random.nextInt(3);
    long channels = 1L + random.nextInt(4);
    long[] kernel = random.longs(rank, 1, 4).toArray();
    long[] dilations = random.longs(rank, 1, 3).toArray();
    long[] spatial = new long[rank];
    Arrays.setAll(
        spatial, axis -> (kernel[axis] - 1) * dilations[axis] + 1 + random.nextInt(40 >> rank));
    return new ConvParams(
        random.nextInt(4) == 0 ? DataType.INT32 : FLOAT32,
        Shape.of(random.nextLong(1, 4), groups * channels).concat(Shape.of(spatial)),
        Shape.of(groups * random.nextLong(1, 6), channels).concat(Shape.of(kernel)),
        Attributes.NONE
            .with("group", groups)
            .with("dilations", dilations)
            .with("strides", random.longs(rank, 1, 4).toArray())
            .with("pads", random.longs(2L * rank, 0, 4).toArray()));
  }

  private static void forEachTerm(ConvParams params, Term term) {
    Window window = params.window();
    Shape output = params.output();
    Shape weights = params.weights();
    long[] inOutput = output.strides();
    long[] inWeights = weights.strides();
    long[] inInput = params.input().strides();
    for (int o = 0; o < output.size(); o++) {
      long filter = o / inOutput[1] % output.dim(1);
      long firstChannel = filter / (weights.dim(0) / params.groups()) * weights.dim(1);
      for (int k = 0; k < inWeights[0]; k++) {
        long i = o / inOutput[0] * inInput[0] + (firstChannel + k / inWeights[1]) * inInput[1];
        boolean inside = true;
        for (int axis = 0; axis < window.rank(); axis++) {
          long at =
              o / inOutput[axis + 2] % window.output(axis) * window.stride(axis)
                  + k / inWeights[axis + 2] % window.kernel(axis) * window.dilation(axis)
                  - window.padBefore(axis);
          inside &= at >= 0 && at < window.input(axis);
          i += at * inInput[axis + 2];
        }
        if (inside) {
          term.visit((int) i, (int) (filter * inWeights[0] + k), o);
        }
      }
    }
  }

  private static ConvParams padded(Shape input, Shape weights, long groups) {
    Attributes attributes =
        Attributes.NONE.with("pads", new long[] {1, 1, 1, 1}).with("group", groups);
    return new ConvParams(FLOAT32, input, weights, attributes);
  }

  @Test
  void createdOperandsExchangeLessThanLinearOnes() {
    for (int tiles : new int[] {4, 16, 1472}) {
      for (ConvParams params :
          List.of(
              padded(Shape.of(1, 2, 4, 4), Shape.of(2, 2, 3, 3), 1),
              padded(Shape.of(2, 8, 14, 14), Shape.of(16, 8, 3, 3), 1))) {
        Bench created = new Bench(tiles);
        Bench linear = new Bench(tiles);
        long fewer =
            exchangeBytes(
                created,
                Convolutions.createInput(created.graph, params, DEFAULT, "x"),
                Convolutions.createWeights(created.graph, params, DEFAULT, "w"),
                params);
        long more =
            exchangeBytes(
                linear,
                linear.linear(new TensorType(FLOAT32, params.input())),
                linear.linear(new TensorType(FLOAT32, params.weights())),
                params);

        assertThat(fewer).as("%s on %d tiles", params.input(), tiles).isLessThan(more);
      }
    }
  }

  private static long exchangeBytes(Bench bench, TileTensor x, TileTensor w, ConvParams params) {
    bench.run(Convolutions.convolve(bench.graph, x, w, params, DEFAULT, bench.program, "y"));
    return bench.cost().exchangeBytes();
  }

  @Test
  void denseFiltersUseTheMatrixUnitAndDepthwiseOnesDoNot() {
    TileGraph graph = new TileGraph(Target.mk2());
    Shape images = Shape.of(1, 64, 56, 56);
    ProductPlan dense =
        Convolutions.plan(graph, padded(images, Shape.of(64, 64, 3, 3), 1), Pass.FORWARD, DEFAULT);
    ProductPlan depthwise =
        Convolutions.plan(graph, padded(images, Shape.of(64, 1, 3, 3), 64), Pass.FORWARD, DEFAULT);

    assertThat(dense.vertex()).isEqualTo("ConvPartialAmp");
    assertThat(dense.tiles()).isBetween(1200, 1472);
    assertThat(depthwise.vertex()).isEqualTo("ConvPartialMac");
  }

  @Test
  void refusesWeightsThatDoNotFit() {
    assertThatThrownBy(() -> padded(Shape.of(1, 3, 4, 4), Shape.of(2, 2, 3, 3), 1))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("channels / groups");
  }
}
