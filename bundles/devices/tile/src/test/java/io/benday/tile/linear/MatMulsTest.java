package io.benday.tile.linear;

import static io.benday.tensor.DataType.FLOAT16;
import static io.benday.tensor.DataType.FLOAT32;
import static io.benday.tile.ops.ProductOptions.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.Indices;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.MatMuls;
import io.benday.tile.ops.ProductOptions;
import io.benday.tile.ops.ProductPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MatMulsTest {
  private static final List<DataType> TYPES =
      List.of(FLOAT32, FLOAT16, DataType.FLOAT64, DataType.INT32, DataType.INT64);

  @Property(seed = "5", tries = 50)
  void agreesWithPlainLoops(@ForAll long seed) {
    Random random = new Random(seed);
    Bench bench = new Bench(List.of(1, 4, 7, 64, 1472).get(random.nextInt(5)));
    DataType type = TYPES.get(random.nextInt(TYPES.size()));
    long[] batch = random.longs(random.nextInt(3), 1, 4).toArray();
    long summed = random.nextInt(40);
    TensorType left = matrices(random, type, batch, random.nextInt(30), summed);
    TensorType right = matrices(random, type, batch, summed, random.nextInt(30));
    ProductOptions options = DEFAULT.withAvailableMemory(random.nextBoolean() ? 0.6 : 0.001);
    TileGraph graph = bench.graph;
    TileTensor a =
        switch (random.nextInt(3)) {
          case 0 -> bench.linear(left);
          case 1 -> MatMuls.createLeft(graph, left, right, options, "a");
          default ->
              MatMuls.transpose(MatMuls.createTransposedLeft(graph, left, right, options, "a"));
        };
    TileTensor b =
        switch (random.nextInt(3)) {
          case 0 -> bench.linear(right);
          case 1 -> MatMuls.createRight(graph, left, right, options, "b");
          default ->
              MatMuls.transpose(MatMuls.createTransposedRight(graph, left, right, options, "b"));
        };
    double[] expected = product(left.shape(), bench.feed(a), right.shape(), bench.feed(b));

    assertThat(bench.run(MatMuls.multiply(graph, a, b, options, bench.program, "y")))
        .containsExactly(expected);
  }

  private static TensorType matrices(
      Random random, DataType type, long[] batch, long rows, long columns) {
    long[] some = LongStream.of(batch).map(size -> random.nextInt(3) == 0 ? 1 : size).toArray();
    return new TensorType(type, Shape.of(some).concat(Shape.of(rows, columns)));
  }

  private static double[] product(Shape left, double[] a, Shape right, double[] b) {
    int rank = left.rank();
    Shape batch = left.slice(0, rank - 2).broadcast(right.slice(0, rank - 2));
    long[] inLeft = Indices.of(ElementMap.broadcast(left.slice(0, rank - 2), batch)).toArray();
    long[] inRight = Indices.of(ElementMap.broadcast(right.slice(0, rank - 2), batch)).toArray();
    int rows = (int) left.dim(-2);
    int summed = (int) left.dim(-1);
    int columns = (int) right.dim(-1);
    double[] y = new double[inLeft.length * rows * columns];
    for (int at = 0; at < y.length; at++) {
      int group = at / columns / rows;
      for (int k = 0; k < summed; k++) {
        y[at] +=
            a[((int) inLeft[group] * rows + at / columns % rows) * summed + k]
                * b[((int) inRight[group] * summed + k) * columns + at % columns];
      }
    }
    return y;
  }

  @Test
  void aTightLimitGivesSerialStepsThatFitAndTheSameValues() {
    TensorType square = TensorType.of(FLOAT32, 96, 96);
    long bytesPerTile = 64 << 10;
    long ownShare = 3 * square.shape().size() * Float.BYTES / 4;
    List<double[]> results = new ArrayList<>();
    List<Integer> steps = new ArrayList<>();
    for (double share : new double[] {0.9, 0.1}) {
      Bench bench = new Bench(Target.mk2().withTilesPerIpu(4).withBytesPerTile(2 * bytesPerTile));
      ProductOptions options = DEFAULT.withAvailableMemory(share / 2);
      TileTensor a = bench.linear(square);
      TileTensor b = bench.linear(square);
      bench.feed(a);
      bench.feed(b);
      results.add(bench.run(MatMuls.multiply(bench.graph, a, b, options, bench.program, "y")));
      ProductPlan plan = MatMuls.plan(bench.graph, square, square, options);
      steps.add(plan.steps());

      assertThat(plan.temporaryBytes()).isLessThanOrEqualTo((long) (share * bytesPerTile));
      assertThat(bench.mostTemporaryBytes()).isLessThanOrEqualTo(ownShare + plan.temporaryBytes());
    }
    assertThat(steps.getFirst()).isOne();
    assertThat(steps.getLast()).isGreaterThan(1);
    assertThat(results.getLast()).containsExactly(results.getFirst());
  }

  @Test
  void createdOperandsAreSpreadEvenlyAndExchangeLess() {
    TensorType left = TensorType.of(FLOAT32, 64, 192);
    TensorType right = TensorType.of(FLOAT32, 192, 128);
    Bench created = new Bench(64);
    TileTensor a = MatMuls.createLeft(created.graph, left, right, DEFAULT, "a");
    TileTensor b = MatMuls.createRight(created.graph, left, right, DEFAULT, "b");
    created.run(MatMuls.multiply(created.graph, a, b, created.program, "y"));
    Bench linear = new Bench(64);
    linear.run(
        MatMuls.multiply(
            linear.graph, linear.linear(left), linear.linear(right), linear.program, "y"));

    assertThat(created.mostOnATile(a)).isLessThanOrEqualTo(a.size() / 48);
    assertThat(created.mostOnATile(b)).isLessThanOrEqualTo(b.size() / 48);
    assertThat(created.cost().exchangeBytes()).isLessThan(linear.cost().exchangeBytes());
    assertThat(MatMuls.plan(created.graph, left, right, DEFAULT).cycles())
        .isCloseTo(created.cost().cycles(), withinPercentage(15));
  }

  @Test
  void aLongSumIsSplitOverTilesAndHalvesAreSummedAsFloats() {
    Bench bench = new Bench(16);
    TensorType type = TensorType.of(FLOAT16, 1 << 15);
    TileTensor ones = bench.graph.addConstant("ones", Tensor.filled(type, 1));
    bench.graph.mapLinearly(ones);
    TileTensor dot = MatMuls.multiply(bench.graph, ones, ones, bench.program, "y");

    // A sum that is kept in half precision stops growing at 2,048.
    assertThat(bench.run(dot)).containsExactly(1 << 15);
    assertThat(dot.type()).isEqualTo(new TensorType(FLOAT16, Shape.SCALAR));
    assertThat(MatMuls.plan(bench.graph, type, type, DEFAULT).summed().tiles()).isGreaterThan(8);
  }

  @Test
  void refusesWhatCannotBeMultiplied() {
    TileGraph graph = new TileGraph(Target.mk2());
    TensorType matrix = TensorType.of(FLOAT32, 2, 3);

    assertThatThrownBy(() -> MatMuls.plan(graph, matrix, matrix, DEFAULT))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("inner dimension");
    assertThatThrownBy(() -> DEFAULT.withAvailableMemory(0))
        .isInstanceOf(InvalidInputException.class);
  }
}
