package io.benday.tile.ops;

import static io.benday.tensor.DataType.BOOL;
import static io.benday.tensor.DataType.FLOAT16;
import static io.benday.tensor.DataType.FLOAT32;
import static io.benday.tensor.DataType.FLOAT64;
import static io.benday.tensor.DataType.INT32;
import static io.benday.tensor.DataType.INT8;
import static io.benday.tensor.DataType.UINT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Target;
import io.benday.tile.TileTensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReductionsTest {
  private static TileTensor reduce(ScatteredOperands on, TileTensor x, Reduction op, long... axes) {
    return Reductions.reduce(on.graph, x, axes, op, on.program, "r");
  }

  private static double expected(Reduction op, double[] lane) {
    DoubleStream all = Arrays.stream(lane);
    return switch (op) {
      case ADD -> all.sum();
      case MUL -> all.reduce(1, (a, b) -> a * b);
      case MAX -> all.max().orElse(Double.NEGATIVE_INFINITY);
      case MIN -> all.min().orElse(Double.POSITIVE_INFINITY);
      case SQUARE_ADD -> all.map(x -> x * x).sum();
      case ABSOLUTE_ADD -> all.map(Math::abs).sum();
      case MEAN -> all.sum() / lane.length;
      case SQUARE_MEAN -> all.map(x -> x * x).sum() / lane.length;
    };
  }

  @Property(seed = "1", tries = 200)
  void agreesWithAPlainLoop(@ForAll long seed, @ForAll Reduction op) {
    ScatteredOperands on = new ScatteredOperands(seed);
    int rank = on.random.nextInt(5);
    DataType type = List.of(FLOAT32, FLOAT16, FLOAT64, INT32).get(on.random.nextInt(4));
    long[] dims = on.random.longs(rank, type.isFloating() ? 0 : 1, rank < 3 ? 90 : 11).toArray();
    long[] axes = LongStream.range(0, rank).filter(_ -> on.random.nextBoolean()).toArray();
    Tensor x = on.numbers(type, -1, op == Reduction.MUL ? 2 : 9, dims);

    long[] kept = dims.clone();
    Arrays.stream(axes).forEach(axis -> kept[(int) axis] = 1);
    List<DoubleStream.Builder> lanes =
        Stream.generate(DoubleStream::builder).limit(Shape.of(kept).size()).toList();
    var laneOf = ElementMap.broadcast(Shape.of(kept), x.shape()).indices();
    Arrays.stream(x.toDoubleArray()).forEach(each -> lanes.get((int) laneOf.nextLong()).add(each));
    Tensor expected = Tensor.zeros(TensorType.of(type, lanes.size()));
    expected.setDoubles(
        lanes.stream().mapToDouble(lane -> expected(op, lane.build().toArray())).toArray());

    assertThat(on.run(reduce(on, on.add(x), op, axes)).toDoubleArray())
        .isEqualTo(expected.toDoubleArray());
  }

  @Test
  void lanesThatLieOnOneTileEachAreReducedWithoutAnExchange() {
    ScatteredOperands on = new ScatteredOperands(Target.mk2().withTilesPerIpu(8));
    TileTensor x = on.graph.addVariable("x", FLOAT32, 16, 100);
    on.graph.mapLinearly(x);
    on.run(reduce(on, on.fill(x, Tensor.zeros(x.type())), Reduction.ADD, 1));

    assertThat(on.trace.total().exchangeBytes()).isZero();
    assertThat(on.trace.total().vertices()).isEqualTo(Map.of("Reduce", 8L));
  }

  @Test
  void onlyPartialsTravelAndHalvesAreSummedWide() {
    ScatteredOperands on = new ScatteredOperands(Target.mk2());
    TileTensor x = on.graph.addVariable("x", FLOAT16, 1472 * 64);
    on.graph.mapLinearly(x);
    on.fill(x, Tensor.filled(x.type(), 2000));

    assertThat(on.run(reduce(on, x, Reduction.MEAN, 0)).getDouble(0)).isEqualTo(2000);
    assertThat(on.trace.total().exchangeBytes()).isBetween(1400L * 4, (1472L + 38) * 4);
    assertThat(on.trace.entries()).filteredOn(step -> step.cost().computeCycles() > 0).hasSize(3);
  }

  @Test
  void reducesABroadcast() {
    ScatteredOperands on = new ScatteredOperands(Target.mk2());
    TileTensor x = on.add(Tensor.of(new float[] {1, 2, 3}, 3)).broadcast(Shape.of(5000, 3));

    assertThat(on.run(reduce(on, x, Reduction.ADD, 0)).toFloatArray())
        .containsExactly(5000, 10000, 15000);
  }

  @Test
  void integersAndBooleansKeepTheirOrderAndRange() {
    assertThat(of(Tensor.of(new long[] {1, -1, 7}, 3).cast(UINT64), Reduction.MAX)).isEqualTo(-1);
    assertThat(of(Tensor.filled(TensorType.of(INT8, 999), 100), Reduction.MEAN)).isEqualTo(100);
    assertThat(of(Tensor.zeros(TensorType.of(INT8, 0)), Reduction.MAX)).isEqualTo(-128);
    assertThat(of(Tensor.zeros(TensorType.of(BOOL, 0)), Reduction.MIN)).isOne();
    assertThat(of(Tensor.of(new boolean[] {true, false}, 2), Reduction.MIN)).isZero();
    assertThat(of(Tensor.of(new boolean[] {true, false}, 2), Reduction.MAX)).isOne();
  }

  private static long of(Tensor x, Reduction op) {
    ScatteredOperands on = new ScatteredOperands(Target.mk2());
    return on.run(reduce(on, on.add(x), op, 0)).getLong(0);
  }

  @Property(seed = "2", tries = 40)
  void findsTheFirstOrLastExtreme(@ForAll long seed, @ForAll boolean least, @ForAll boolean last) {
    ScatteredOperands on = new ScatteredOperands(seed);
    Tensor x = on.numbers(FLOAT32, -200, 200, 1 + on.random.nextInt(1500), on.random.nextInt(4));
    long[] expected = new long[(int) x.shape().dim(1)];
    for (int i = 0; i < x.size(); i++) {
      int lane = i % expected.length;
      double gain = x.getDouble(i) - x.getDouble(expected[lane] * expected.length + lane);
      if (gain == 0 ? last : gain < 0 == least) {
        expected[lane] = i / expected.length;
      }
    }
    TileTensor found =
        least
            ? Reductions.argMin(on.graph, on.add(x), 0, last, on.program, "r")
            : Reductions.argMax(on.graph, on.add(x), -2, last, on.program, "r");

    assertThat(on.run(found).toLongArray()).isEqualTo(expected);
  }

  @Test
  void anEmptyAxisHasNoGreatestElement() {
    ScatteredOperands on = new ScatteredOperands(Target.mk2());
    TileTensor x = on.graph.addVariable("x", FLOAT32, 2, 0);

    assertThatThrownBy(() -> Reductions.argMax(on.graph, x, 1, false, on.program, "r"))
        .isInstanceOf(InvalidModelException.class)
        .hasMessageContaining("no element to pick");
  }

  @Property(seed = "3", tries = 40)
  void sumsRunAlongAnAxis(@ForAll long seed, @ForAll boolean exclusive, @ForAll boolean floats) {
    ScatteredOperands on = new ScatteredOperands(seed);
    int lanes = on.random.nextInt(4);
    Tensor x = on.numbers(floats ? FLOAT32 : INT32, -9, 9, on.random.nextInt(1500), lanes);
    long[] expected = new long[(int) x.size()];
    for (int i = 0; i < expected.length; i++) {
      long before = i < lanes ? 0 : expected[i - lanes] + (exclusive ? x.getLong(i - lanes) : 0);
      expected[i] = before + (exclusive ? 0 : x.getLong(i));
    }
    TileTensor sums = Reductions.cumulativeSum(on.graph, on.add(x), 0, exclusive, on.program, "r");

    assertThat(on.run(sums).toLongArray()).isEqualTo(expected);
  }
}
