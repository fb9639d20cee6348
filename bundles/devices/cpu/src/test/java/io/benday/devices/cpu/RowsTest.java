package io.benday.devices.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernels that reduce, normalise, join and select. */
class RowsTest {
  @Property(seed = "1", tries = 40)
  void normalises(
      @ForAll @IntRange(min = 1, max = 9) int rows,
      @ForAll @IntRange(min = 3, max = 700) int width) {
    OnCpu.of(
            """
            input x: float32[%1$d,3,%2$d]
            input gain: float32[%2$d]
            input bias: float32[%2$d]
            input wide: float32[3,%2$d]
            y, mean, factor = LayerNormalization(x, gain, bias)
            z = LayerNormalization(x, wide, bias) axis=1
            p = Softmax(x)
            logP = LogSoftmax(x)
            across = Softmax(x) axis=1
            logAcross = LogSoftmax(x) axis=0
            opset 11
            flattened = Softmax(x)
            output across
            output logAcross
            output y
            output mean
            output factor
            output z
            output p
            output logP
            output flattened
            """,
            rows, width)
        .agreesOnFastKernels();
  }

  @Property(seed = "2", tries = 60)
  void reducesOverAnyAxes(@ForAll long seed, @ForAll @IntRange(max = 15) int chosen) {
    Random random = new Random(seed);
    long[] dims = random.longs(4, 1, 6).toArray();
    dims[random.nextInt(4)] = random.nextLong(1, 1301);
    long[] axes = LongStream.range(0, 4).filter(axis -> (chosen >> axis & 1) == 1).toArray();
    OnCpu.of(
            """
            input x: float32%s
            constant axes: int64[%d] = %s
            sum = ReduceSum(x, axes) keepdims=0 noop_with_empty_axes=1
            mean = ReduceMean(x, axes)
            most = ReduceMax(x, axes)
            least = ReduceMin(x, axes) keepdims=0
            output most
            output least
            output sum
            output mean
            """,
            dims, axes.length, axes)
        .agrees();
  }

  @ParameterizedTest
  @CsvSource({"40000,1,1", "1,40000,2", "3,700,65", "130,5,2100", "2100,33,3"})
  void normalisesAlongAnAxisWithoutStoringTheSteps(int outer, int length, int inner) {
    for (int axis = 0; axis < 3; axis++) {
      OnCpu graph =
          OnCpu.of(
              """
              input x: float32[%d,%d,%d]
              constant axes: int64[1] = [%d]
              mean = ReduceMean(x, axes)
              distance = Sub(x, mean)
              square = Mul(distance, distance)
              variance = ReduceMean(square, axes)
              y = Mul(distance, variance)
              output y
              """,
              outer, length, inner, axis);
      List<String> kernels = graph.agreesOnFastKernels();
      if (List.of(outer, length, inner).get(axis) >= 8) {
        assertThat(kernels).containsExactly("ReduceKernel", "ReduceKernel", "ElementwiseKernel");
      }
    }
  }

  /** 121 times the float nearest to 1 / 121 is not 1. */
  @Test
  void theMeanOfEqualValuesIsThatValue() {
    float[] ones = new float[17 * 11 * 11];
    Arrays.fill(ones, 1);
    OnCpu graph =
        OnCpu.of(
                """
                input x: float32[1,17,11,11]
                rows = GlobalAveragePool(x)
                pooled = AveragePool(x) kernel_shape=[11,11]
                same = MaxPool(x) kernel_shape=[1,1]
                columns = GlobalAveragePool(same)
                output rows
                output pooled
                output columns
                """)
            .feeding("x", Tensor.of(ones, 1, 17, 11, 11));

    assertThat(graph.run().outputs())
        .hasSize(3)
        .allSatisfy(mean -> assertThat(mean.toFloatArray()).containsOnly(1));
  }

  @Test
  void extremesSpreadNaN() {
    float[] x = new float[2 * 37];
    x[5] = Float.NaN;
    OnCpu.of(
            """
            input x: float32[2,37]
            constant rows: int64[1] = [1]
            constant columns: int64[1] = [0]
            a = ReduceMax(x, rows)
            b = ReduceMin(x, columns)
            output a
            output b
            """)
        .feeding("x", Tensor.of(x, 2, 37))
        .agreesOnFastKernels();
  }

  @Test
  void crossEntropyUsesTheSoftmaxKernel() {
    OnCpu graph =
        OnCpu.of(
            """
            input scores: float32[3,101,2]
            input weights: float32[101]
            constant labels: int64[3,2] = [0, 100, -1, 7, 7, 55]
            loss, logs = SoftmaxCrossEntropyLoss(scores, labels, weights) ignore_index=-1 reduction="sum"
            output loss
            output logs
            """);
    assertThat(graph.agrees().kernels()).containsExactly("SoftmaxKernel", "plain");
  }

  @Property(seed = "4", tries = 40)
  void transposesAtAnySize(
      @ForAll @IntRange(min = 1, max = 150) int rows,
      @ForAll @IntRange(min = 1, max = 150) int columns) {
    OnCpu.of("input x: float32[2,%d,%d]\ny = Transpose(x) perm=[0,2,1]\noutput y", rows, columns)
        .agreesOnFastKernels();
  }

  @Property(seed = "4", tries = 30)
  void gathersElements(@ForAll long seed) {
    Random random = new Random(seed);
    long[] data = random.longs(3, 1, 40).toArray();
    int axis = random.nextInt(3);
    long[] picked = data.clone();
    picked[axis] = 1L + random.nextInt(50);
    long[] indices = random.longs(Shape.of(picked).size(), -data[axis], data[axis]).toArray();
    OnCpu graph =
        OnCpu.of(
            "input x: float32%s\ninput i: int64%s\ny = GatherElements(x, i) axis=%d\noutput y",
            data, picked, axis - 3);

    graph.feeding("i", Tensor.of(indices, picked)).agreesOnFastKernels();
    indices[indices.length - 1] = data[axis];
    assertThatThrownBy(graph::run).hasMessageContaining("out of range");
  }

  @Property(seed = "3", tries = 30)
  void pads(@ForAll long seed, @ForAll boolean crops) {
    Random random = new Random(seed);
    OnCpu.of(
            """
            input x: float32%s
            input value: float32[]
            constant pads: int64[4] = %s
            constant axes: int64[2] = [-1, %d]
            t = Transpose(x) perm=[1,0,2]
            y = Pad(t, pads, value, axes)
            opset 10
            z = Pad(x) pads=%s value=1.5
            output y
            output z
            """,
            random.longs(3, crops ? 5 : 1, 12).toArray(),
            random.longs(4, crops ? -2 : 0, 3).toArray(),
            random.nextInt(2),
            random.longs(6, crops ? -1 : 0, 2).toArray())
        .agreesOnFastKernels();
  }

  @Test
  void sumsTheGradientsOfRepeatedIndices() {
    OnCpu.of(
            """
            input dy: float32[2,4,11]
            constant indices: int64[4] = [2, 0, -1, 2]
            constant table: int64[3] = [2, 3, 11]
            dx = io.benday::GatherGrad@1(dy, indices, table) axis=1
            output dx
            """)
        .agreesOnFastKernels();
  }

  @Test
  void joinsAndGathers() {
    OnCpu.of(
            """
            input a: float32[4,3,5]
            input b: float32[2,4,5]
            constant indices: int64[2,2] = [4, -5, 0, -1]
            bt = Transpose(b) perm=[1,0,2]
            joined = Concat(a, bt) axis=-2
            y = Gather(joined, indices) axis=1
            output y
            """)
        .agreesOnFastKernels();
  }
}
