package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Convolutions and pools with random geometry in one to three dimensions. */
class WindowedTest {
  /** A random window that fits its input. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sliding(long[] input, long[] kernel, long[] output, String attributes) {
    static Sliding random(Random random, boolean forPool) {
      int rank = 1 + random.nextInt(3);
      long[] kernel = random.longs(rank, 1, 5).toArray();
      long[] strides = random.longs(rank, 1, 4).toArray();
      long[] dilations = random.longs(rank, 1, 3).toArray();
      long[] pads = new long[2 * rank];
      long[] input = new long[rank];
      long[] output = new long[rank];
      for (int axis = 0; axis < rank; axis++) {
        pads[axis] = random.nextLong(forPool ? kernel[axis] : 4);
        pads[rank + axis] = random.nextLong(forPool ? kernel[axis] : 4);
        long reach = (kernel[axis] - 1) * dilations[axis] + 1;
        input[axis] = reach + random.nextInt(rank == 3 ? 4 : 14);
        output[axis] = (input[axis] + pads[axis] + pads[rank + axis] - reach) / strides[axis] + 1;
      }
      String attributes =
          "kernel_shape=%s strides=%s dilations=%s pads=%s"
              .formatted(
                  Stream.of(kernel, strides, dilations, pads).map(Arrays::toString).toArray());
      return new Sliding(input, kernel, output, attributes);
    }
  }

  private static long[] dims(long first, long second, long[] rest) {
    return Shape.of(first, second).concat(Shape.of(rest)).dims();
  }

  @Property(seed = "1", tries = 80)
  void convolvesAndDifferentiates(
      @ForAll long seed, @ForAll boolean constant, @ForAll boolean depthwise) {
    Random random = new Random(seed);
    Sliding window = Sliding.random(random, false);
    int groups = depthwise ? 2 + random.nextInt(36) : 1 + random.nextInt(2);
    int channels = depthwise ? 1 : 1 + random.nextInt(20);
    int filters = groups * (depthwise ? 1 : 1 + random.nextInt(20));
    int batch = 1 + random.nextInt(3);
    OnCpu.of(
            """
            input x: float32%1$s
            input w: float32%2$s
            input dy: float32%3$s
            input b: float32[%4$d]
            constant xShape: int64[%7$d] = %1$s
            constant wShape: int64[%7$d] = %2$s
            c = Conv(x, w, b) group=%5$d %6$s
            y = Relu(c)
            dx = io.benday::ConvInputGrad@1(dy, w, xShape) group=%5$d %6$s
            dw = io.benday::ConvWeightGrad@1(dy, x, wShape) group=%5$d %6$s
            output y
            output dx
            output dw
            """,
            dims(batch, (long) groups * channels, window.input),
            dims(filters, channels, window.kernel),
            dims(batch, filters, window.output),
            filters,
            groups,
            window.attributes,
            2 + window.input.length)
        .constant("w", constant)
        .agreesOnFastKernels();
  }

  @Property(seed = "2", tries = 60)
  void pools(@ForAll long seed, @ForAll boolean ceil, @ForAll boolean countPadding) {
    Random random = new Random(seed);
    Sliding window = Sliding.random(random, true);
    int channels = 1 + random.nextInt(20);
    OnCpu.of(
            """
            input x: float32%1$s
            input dy: float32%2$s
            tied = Relu(x)
            most = MaxPool(x) %3$s ceil_mode=%4$d
            mean = AveragePool(x) %3$s ceil_mode=%4$d count_include_pad=%5$d
            dx = io.benday::MaxPoolGrad@1(dy, tied) %3$s
            output most
            output mean
            output dx
            """,
            dims(2, channels, window.input),
            dims(2, channels, window.output),
            window.attributes,
            ceil ? 1 : 0,
            countPadding ? 1 : 0)
        .agreesOnFastKernels();
  }

  @Property(seed = "3", tries = 30)
  void convolvesThreeByThreeWithManyChannels(
      @ForAll long seed, @ForAll boolean constant, @ForAll boolean fused) {
    Random random = new Random(seed);
    OnCpu.of(
            """
            input x: float32[%d,%2$d,%3$d,%4$d]
            input w: float32[%5$d,%2$d,3,3]
            input b: float32[%5$d]
            c = Conv(x, w, b) pads=%6$s
            other = Conv(x, w) pads=%6$s
            s = Add(c, other)
            y = Relu(s)
            output y
            """,
            1 + random.nextInt(2),
            30 + random.nextInt(40),
            10 + random.nextInt(16),
            10 + random.nextInt(16),
            30 + random.nextInt(20),
            random.longs(4, 0, 3).toArray())
        .constant("w", constant)
        .fused(fused)
        .agreesOnFastKernels();
  }

  /**
   * The sizes lead to both of Winograd's forms, in one round or several, and in slabs of filters.
   */
  @ParameterizedTest
  @CsvSource({
    "1,17,19,21,23",
    "70,16,18,2,2",
    "9,33,16,4,3",
    "5,16,17,67,62",
    "6,270,131,4,4",
    "2,70,70,40,41"
  })
  void differentiatesThreeByThreeWithManyChannels(
      int batch, int channels, int filters, int height, int width) {
    OnCpu.of(
            """
            input x: float32[%1$d,%2$d,%4$d,%5$d]
            input w: float32[%3$d,%2$d,3,3]
            input dy: float32[%1$d,%3$d,%4$d,%5$d]
            constant xShape: int64[4] = [%1$d,%2$d,%4$d,%5$d]
            constant wShape: int64[4] = [%3$d,%2$d,3,3]
            y = Conv(x, w) pads=[1,1,1,1]
            dx = io.benday::ConvInputGrad@1(dy, w, xShape) pads=[1,1,1,1]
            dw = io.benday::ConvWeightGrad@1(dy, x, wShape) pads=[1,1,1,1]
            output y
            output dx
            output dw
            """,
            batch, channels, filters, height, width)
        .agreesOnFastKernels();
  }

  @Property(seed = "5", tries = 20)
  void convolvesNarrowGroupsAndLargeStridedImages(@ForAll long seed, @ForAll boolean constant) {
    Random random = new Random(seed);
    int groups = 1 + random.nextInt(12);
    int channels = 1 + random.nextInt(4);
    int stride = 1 + random.nextInt(3);
    OnCpu.of(
            """
            input x: float32[1,%1$d,%5$d,%5$d]
            input w: float32[%3$d,%2$d,3,3]
            input dy: float32[1,%3$d,48,48]
            constant xShape: int64[4] = [1,%1$d,%5$d,%5$d]
            constant wShape: int64[4] = [%3$d,%2$d,3,3]
            y = Conv(x, w) %4$s
            dx = io.benday::ConvInputGrad@1(dy, w, xShape) %4$s
            dw = io.benday::ConvWeightGrad@1(dy, x, wShape) %4$s
            output y
            output dx
            output dw
            """,
            groups * channels,
            channels,
            groups * (1 + random.nextInt(5)),
            "group=%d strides=[%d,%2$d]".formatted(groups, stride),
            47 * stride + 3)
        .constant("w", constant)
        .agreesOnFastKernels();
  }

  @Property(seed = "9", tries = 30)
  void convolvesWideImagesChannelByChannel(@ForAll long seed) {
    Random random = new Random(seed);
    long channels = random.nextLong(16, 40);
    long[] kernel = {random.nextLong(1, 4), random.nextLong(1, 8)};
    long[] pads = {
      random.nextLong(4), random.nextLong(kernel[1]), random.nextLong(4), random.nextLong(kernel[1])
    };
    OnCpu.of(
            """
            input x: float32%s
            input w: float32%s
            input b: float32[%3$d]
            c = Conv(x, w, b) group=%3$d pads=%4$s strides=%5$s dilations=[%6$d,1]
            y = Relu(c)
            output y
            """,
            dims(2, channels, new long[] {5, random.nextLong(7, 24)}),
            dims(channels, 1, kernel),
            channels,
            pads,
            random.longs(2, 1, 3).toArray(),
            random.nextLong(1, 3))
        .agreesOnFastKernels();
  }

  @Property(seed = "4", tries = 20)
  void differentiatesLargeImagesAsAConvolution(@ForAll long seed, @ForAll boolean depthwise) {
    Random random = new Random(seed);
    long groups = depthwise ? 9 : random.nextLong(1, 3);
    long channels = depthwise ? 1 : random.nextLong(20, 30);
    long filters = depthwise ? groups : 25 * groups;
    long[] pads = random.longs(4, 0, 4).toArray();
    long[] kernel = {3, 2 + random.nextLong(2)};
    long[] output = {41 + pads[0] + pads[2] - 2, 39 + pads[1] + pads[3] - kernel[1] + 1};
    OnCpu.of(
            """
            input dy: float32%s
            input w: float32%s
            constant xShape: int64[4] = [1, %d, 41, 39]
            dx = io.benday::ConvInputGrad@1(dy, w, xShape) group=%d pads=%s
            output dx
            """,
            dims(1, filters, output),
            dims(filters, channels, kernel),
            groups * channels,
            groups,
            pads)
        .agreesOnFastKernels();
  }

  @Test
  void reducesChannelsLastImagesOverAnyAxes() {
    for (int flags = 0; flags < 32; flags++) {
      int chosen = flags % 16 == 0 ? 1 : flags;
      long[] axes = LongStream.range(0, 4).filter(axis -> (chosen >> axis & 1) == 1).toArray();
      OnCpu.of(
              """
              input x: float32[3,3,3,3]
              constant axes: int64[%d] = %s
              p = MaxPool(x) kernel_shape=[1,1]
              y = ReduceMean(p, axes) keepdims=%d
              output y
              """,
              axes.length, axes, flags >> 4)
          .agreesOnFastKernels();
    }
  }

  @Test
  void keepsTheChannelsLastFromTheFirstConvolutionToTheLast() {
    OnCpu graph =
        OnCpu.of(
            """
            input x: float32[2,3,9,9]
            input w1: float32[8,3,3,3]
            input w2: float32[8,1,3,3]
            input w3: float32[5,16,1,1]
            input gain: float32[8,1,1]
            a = Conv(x, w1)
            b = Conv(a, w2) group=8 pads=[1,1,1,1]
            squeezed = GlobalAveragePool(b)
            gate = HardSigmoid(squeezed)
            c = Mul(b, gate)
            left, right = Split(c) axis=1 num_outputs=2
            swapped = Concat(right, left) axis=1
            d = Mul(swapped, gain)
            e = Concat(a, d) axis=1
            f = Conv(e, w3)
            constant spatial: int64[2] = [-1, 2]
            y = ReduceMean(f, spatial) keepdims=0
            output y
            """);

    assertThat(graph.agreesOnFastKernels()).containsOnlyOnce("StridedCopy");
  }
}
