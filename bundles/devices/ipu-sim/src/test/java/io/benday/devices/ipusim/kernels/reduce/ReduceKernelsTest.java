package io.benday.devices.ipusim.kernels.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.devices.ipusim.OnIpuSim;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReduceKernelsTest {
  @Property(seed = "1", tries = 100)
  void reducesAnyAxes(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    String op =
        draw.oneOf("Sum", "Mean", "Prod", "Max", "Min", "SumSquare", "L1", "L2", "LogSumExp");
    long[] dims = draw.dims(draw.random.nextInt(5), 0);
    long[] axes =
        LongStream.range(0, dims.length)
            .filter(_ -> draw.random.nextBoolean())
            .map(axis -> axis - (long) draw.flag() * dims.length)
            .toArray();
    draw.graph(
            """
            %s
            constant axes: int64[%d] = %s
            y = Reduce%s(x, axes) keepdims=%d noop_with_empty_axes=%d
            output y
            """,
            draw.view("x", draw.oneOf("float32", "float16", "float64", "int32", "uint8"), dims),
            axes.length,
            axes,
            op,
            draw.flag(),
            draw.flag())
        .agreesOnTiles();
  }

  @Test
  void olderOpsetsNameTheirAxesInAnAttribute() {
    OnIpuSim.of(
            """
            input x: float32[3,40,5]
            p = Abs(x)
            y = ReduceLogSum@11(p) axes=[0,-1]
            output y
            """)
        .agreesOnTiles();
  }

  @Test
  void infinitiesAndNaNComeThrough() {
    float big = Float.POSITIVE_INFINITY;
    OnIpuSim.of(
            """
            input x: float32[4,2]
            constant axes: int64[1] = [1]
            a = ReduceLogSumExp(x, axes)
            b = ReduceMax(x, axes)
            c = ArgMin(x) axis=1
            d = Softmax(x)
            e = Hardmax(x)
            output a
            output b
            output c
            output d
            output e
            """)
        .feeding("x", Tensor.of(new float[] {-big, -big, 1, big, 2, Float.NaN, 900, 901}, 4, 2))
        .agreesOnTiles();
  }

  @Test
  void globalPoolsAndSumToShapeAreReductions() {
    OnIpuSim.Result result =
        OnIpuSim.of(
                """
                input x: float32[2,3,7,9]
                constant shape: int64[3] = [3, 1, 9]
                a = GlobalAveragePool(x)
                b = GlobalMaxPool(x)
                c = io.benday::SumToShape(x, shape)
                output a
                output b
                output c
                """)
            .agreesOnTiles();

    assertThat(result.vertices()).containsExactly("Reduce");
  }

  @Property(seed = "2", tries = 25)
  void searchesAndSumsAlongAnAxis(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    long[] dims = draw.dims(1 + draw.random.nextInt(3), 1);
    draw.graph(
            """
            %s
            constant axis: int64[] = [%d]
            a = %s(x) axis=%d keepdims=%d select_last_index=%d
            b = CumSum(x, axis) exclusive=%d reverse=%d
            output a
            output b
            """,
            draw.view("x", draw.oneOf("float32", "int32"), dims),
            draw.axis(dims),
            draw.oneOf("ArgMax", "ArgMin"),
            draw.axis(dims),
            draw.flag(),
            draw.flag(),
            draw.flag(),
            draw.flag())
        .agreesOnTiles();
  }

  @Property(seed = "3", tries = 60)
  void poolsAndTheirGradientsTakeAnyWindow(@ForAll long seed) {
    RandomCase draw = new RandomCase(seed);
    int rank = 1 + draw.random.nextInt(3);
    long[] spatial = draw.random.longs(rank, 5, rank == 1 ? 300 : 30 / rank).toArray();
    long[] dims = Shape.of(1 + draw.flag(), 1 + draw.flag()).concat(Shape.of(spatial)).dims();
    String window =
        "kernel_shape=%s strides=%s dilations=%s pads=%s ceil_mode=%d"
            .formatted(
                draw.random.longs(rank, 1, 4).boxed().toList(),
                draw.random.longs(rank, 1, 5).boxed().toList(),
                draw.random.longs(rank, 1, 3).boxed().toList(),
                draw.random.longs(2L * rank, 0, 4).boxed().toList(),
                draw.flag());
    draw.graph(
            """
            %1$s
            constant shape: int64[%2$d] = %3$s
            most, where = MaxPool(x) %4$s storage_order=%5$d
            mean = AveragePool(x) %4$s count_include_pad=%6$d
            dmost = io.benday::MaxPoolGrad(mean, x) %4$s
            dmean = io.benday::AveragePoolGrad(mean, shape) %4$s count_include_pad=%6$d
            output most
            output where
            output mean
            output dmost
            output dmean
            """,
            draw.view("x", draw.oneOf("float32", "float16"), dims),
            dims.length,
            dims,
            window,
            draw.flag(),
            draw.flag())
        .agreesOnTiles();
  }
}
