package io.benday.tile.elementwise;

import static io.benday.tensor.DataType.FLOAT16;
import static io.benday.tensor.DataType.FLOAT32;
import static io.benday.tensor.DataType.FLOAT64;
import static io.benday.tensor.DataType.INT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.benday.device.Cost;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tile.Engine;
import io.benday.tile.Host;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;
import io.benday.tile.ops.UnaryOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ElementWiseTest {
  /** A graph of four tiles, and the data of its inputs. */
  private static final class Bench {
    final TileGraph graph = new TileGraph(Target.mk2().withTilesPerIpu(4));
    final Sequence program = new Sequence();
    final Map<String, Tensor> data = new HashMap<>();
    Cost cost = Cost.NONE;

    TileTensor input(Tensor values) {
      String name = "input " + data.size();
      data.put(name, values);
      TileTensor tensor = graph.addVariable(name, values.type());
      graph.mapLinearly(tensor);
      program.add(Program.fromHost(name, tensor));
      return tensor;
    }

    /** Returns an input that holds 1, 2, 3 and so on. */
    TileTensor counting(DataType type, long... dims) {
      long[] values = LongStream.rangeClosed(1, Shape.of(dims).size()).toArray();
      return input(Tensor.of(values).cast(type).reshape(Shape.of(dims)));
    }

    TileTensor map(BinaryOp op, TileTensor a, TileTensor b) {
      return ElementwiseOps.map(graph, op, a, b, program, "op");
    }

    TileTensor inPlace(BinaryOp op, TileTensor a, TileTensor b) {
      ElementwiseOps.mapInPlace(graph, op, a, b, program, "op");
      return a;
    }

    Tensor read(TileTensor result) {
      Map<String, Tensor> received = new HashMap<>();
      cost =
          new Engine(graph, new Sequence(program, Program.toHost(result, "result")))
              .run(Host.of(data, received))
              .total();
      return received.get("result");
    }

    /** Checks a quotient, a sum or a difference of doubles against a plain loop. */
    void check(BinaryOp op, TileTensor a, TileTensor b, boolean inPlace) {
      Shape shape = a.shape().broadcast(b.shape());
      Tensor expected = read(a.broadcast(shape));
      Tensor right = read(b.broadcast(shape));
      for (long i = 0; i < expected.size(); i++) {
        double x = expected.getDouble(i);
        double y = right.getDouble(i);
        expected.setDouble(i, op == BinaryOp.DIVIDE ? x / y : op == BinaryOp.ADD ? x + y : x - y);
      }
      assertThat(read(inPlace ? inPlace(op, a, b) : map(op, a, b)).toDoubleArray())
          .containsExactly(expected.toDoubleArray());
    }

    TileTensor onTile(int tile, TileTensor tensor) {
      graph.setTileMapping(tensor, tile);
      return tensor;
    }
  }

  private final Bench bench = new Bench();

  @Property(tries = 300, seed = "21")
  void anyViewsGiveWhatAPlainLoopDoes(@ForAll long seed) {
    Random random = new Random(seed);
    Bench fresh = new Bench();
    DataType type = List.of(FLOAT16, FLOAT32, FLOAT64, INT64).get(random.nextInt(4));
    long[] dims = random.longs(3, 0, 5).map(i -> new long[] {1, 2, 4, 7, 16}[(int) i]).toArray();
    boolean inPlace = random.nextBoolean();
    TileTensor a = view(fresh, type, dims, !inPlace && random.nextBoolean(), random);
    TileTensor b = view(fresh, type, dims, true, random);

    BinaryOp op = List.of(BinaryOp.ADD, BinaryOp.SUBTRACT, BinaryOp.DIVIDE).get(random.nextInt(3));
    fresh.check(op, a, b, inPlace);
  }

  /** Returns a transposed, sliced or reversed tensor, some of whose axes may repeat. */
  private static TileTensor view(
      Bench bench, DataType type, long[] dims, boolean repeats, Random random) {
    long[] own =
        LongStream.of(dims).map(dim -> repeats && random.nextBoolean() ? 1 : dim).toArray();
    TileTensor view =
        switch (random.nextInt(4)) {
          case 0 -> bench.counting(type, own[2], own[0], own[1]).dimShuffle(1, 2, 0);
          case 1 -> bench.counting(type, own[0], own[1] + 1, own[2]).slice(1, 0, own[1]);
          case 2 ->
              bench
                  .counting(type, own)
                  .view(ElementMap.dense(Shape.of(own)).slice(2, own[2] - 1, own[2], -1));
          default -> bench.counting(type, own);
        };
    return random.nextBoolean() ? view.broadcast(Shape.of(dims)) : view;
  }

  @Test
  void integersAreExactAndUnsignedOnesCompareAsSuch() {
    TileTensor big = bench.input(Tensor.of(new long[] {(1L << 60) + 1, -1}));
    TileTensor two = bench.input(Tensor.of(new long[] {2, 2}));
    TileTensor huge = ElementwiseOps.cast(bench.graph, big, DataType.UINT64, bench.program, "cast");
    TileTensor one = ElementwiseOps.scalar(bench.graph, DataType.UINT64, 1);

    assertThat(bench.read(bench.map(BinaryOp.ADD, big, two)).toLongArray())
        .containsExactly((1L << 60) + 3, 1);
    assertThat(bench.read(bench.map(BinaryOp.MODULO, big, two)).toLongArray())
        .containsExactly(1, 1);
    assertThat(bench.read(bench.map(BinaryOp.GREATER_THAN, huge, one)).toLongArray())
        .containsExactly(1, 1);
  }

  @Test
  void dividingAnIntegerByZeroFailsTheRun() {
    TileTensor zero = ElementwiseOps.scalar(bench.graph, INT64, 0);
    TileTensor quotient = bench.map(BinaryOp.DIVIDE, bench.counting(INT64, 2), zero);

    assertThatThrownBy(() -> bench.read(quotient)).isInstanceOf(InvalidInputException.class);
  }

  @Test
  void halvesRoundAfterEachOp() {
    TileTensor x = bench.input(Tensor.scalar(FLOAT16, 2048));
    TileTensor one = ElementwiseOps.scalar(bench.graph, FLOAT16, 1);
    TileTensor sum = bench.map(BinaryOp.ADD, bench.map(BinaryOp.ADD, x, one), one);

    assertThat(bench.read(sum).toDoubleArray()).containsExactly(2048);
  }

  /** The expected values are those of Python's math module. */
  @Test
  void theErrorFunctionKeepsItsDigitsInTheTail() {
    assertThat(ErrorFunction.erf(0.3)).isCloseTo(0.3286267594591274, withinPercentage(1e-12));
    assertThat(ErrorFunction.erf(-1)).isCloseTo(-0.8427007929497149, withinPercentage(1e-12));
    assertThat(ErrorFunction.erfc(5)).isCloseTo(1.5374597944280351e-12, withinPercentage(1e-11));
  }

  @Test
  void theResultIsLaidOutLikeTheBestSpreadOperand() {
    TileTensor bunched = bench.onTile(2, bench.counting(FLOAT32, 16, 16));
    TileTensor spread = bench.counting(FLOAT32, 16, 16).dimShuffle(1, 0);

    assertThat(bench.graph.regions(bench.map(BinaryOp.SUBTRACT, bunched, spread)))
        .hasToString(bench.graph.regions(spread).toString());
  }

  @Test
  void aConstantScalarIsNotExchanged() {
    TileTensor ten = ElementwiseOps.scalar(bench.graph, FLOAT32, 10);
    TileTensor rest = bench.map(BinaryOp.SUBTRACT, ten, bench.counting(FLOAT32, 256));

    assertThat(bench.read(rest).toDoubleArray()).startsWith(9, 8).endsWith(-246);
    assertThat(bench.cost.exchangeBytes()).isZero();
    assertThat(bench.cost.vertices()).isEqualTo(Map.of("BroadcastScalar1D", 4L));
  }

  @Test
  void aCommutativeOpMayBroadcastItsFirstOperand() {
    bench.check(BinaryOp.ADD, bench.counting(FLOAT16, 16), bench.counting(FLOAT16, 32, 16), false);

    assertThat(bench.cost.vertices()).isEqualTo(Map.of("BroadcastVectorInner1D", 4L));
  }

  @Test
  void floatsHaveAnInnerVertexForDivisionOnly() {
    TileTensor matrix = bench.counting(FLOAT32, 64, 5);
    TileTensor row = bench.counting(FLOAT32, 5);
    bench.check(BinaryOp.DIVIDE, matrix, row, false);
    bench.check(BinaryOp.ADD, matrix, row, false);

    assertThat(bench.cost.vertices())
        .isEqualTo(Map.of("BroadcastVectorInner1D", 4L, "BinaryOp1D", 4L));
  }

  /** Returns rows that lie on tile 0 in three regions, of 8, 16 and 24 rows. */
  private TileTensor threeRegions() {
    TileTensor all = bench.onTile(0, bench.counting(FLOAT16, 50, 8));
    return TileTensor.concat(
        0, List.of(all.slice(0, 0, 8), all.slice(0, 9, 25), all.slice(0, 26, 50)));
  }

  @Test
  void severalRegionsTakeThe2dForms() {
    bench.check(BinaryOp.ADD, threeRegions(), bench.counting(FLOAT16, 8), true);
    bench.check(BinaryOp.ADD, threeRegions(), bench.counting(FLOAT16, 1), true);
    bench.check(BinaryOp.ADD, threeRegions(), bench.counting(FLOAT16, 48, 8), true);

    assertThat(bench.cost.vertices())
        .isEqualTo(
            Map.of(
                "BroadcastVectorInner2DInPlace", 6L,
                "BroadcastScalar2DDataInPlace", 6L,
                "BinaryOp2DInPlace", 6L));
  }

  @Test
  void anOperandMayOverlapWhatIsWritten() {
    TileTensor x = bench.onTile(0, bench.counting(FLOAT32, 16, 16));

    bench.check(BinaryOp.SUBTRACT, x, x.dimShuffle(1, 0), true);
    bench.check(BinaryOp.ADD, x, x.slice(1, 0, 1), true);
    bench.check(BinaryOp.ADD, x.slice(0, 1, 16), x.slice(0, 0, 15), true);
  }

  @Test
  void whatCannotHoldTheResultIsRefused() {
    TileTensor row = bench.counting(FLOAT32, 4);
    TileTensor matrix = bench.counting(FLOAT32, 2, 4);
    TileTensor constant = ElementwiseOps.scalar(bench.graph, FLOAT32, 1);

    assertThatThrownBy(() -> bench.inPlace(BinaryOp.ADD, row.broadcast(matrix.shape()), matrix))
        .hasMessageContaining("an element twice");
    assertThatThrownBy(() -> ElementwiseOps.fill(bench.graph, constant, 0, bench.program, "fill"))
        .hasMessageContaining("a constant");
    assertThatThrownBy(() -> bench.inPlace(BinaryOp.ADD, row, matrix))
        .hasMessageContaining("gives float32[2,4]");
    assertThatThrownBy(() -> bench.inPlace(BinaryOp.EQUAL, row, row))
        .hasMessageContaining("gives bool[4]");
    assertThatThrownBy(() -> bench.map(BinaryOp.ADD, row, bench.counting(INT64, 4)))
        .hasMessageContaining("float32 and int64");
  }

  @Test
  void fillsSelectsAndMapsPartsOfATensor() {
    TileTensor x = bench.counting(FLOAT32, 2, 3);
    ElementwiseOps.fill(bench.graph, x.slice(1, 1, 2), 16, bench.program, "fill");
    ElementwiseOps.mapInPlace(bench.graph, UnaryOp.RSQRT, x.slice(1, 1, 2), bench.program, "rsqrt");
    TileTensor keeps = bench.input(Tensor.of(new boolean[] {true, true, false}));
    TileTensor other = ElementwiseOps.scalar(bench.graph, FLOAT32, -1);
    TileTensor y = ElementwiseOps.select(bench.graph, x, other, keeps, bench.program, "select");

    assertThat(bench.read(y).toDoubleArray()).containsExactly(1, 0.25, -1, 4, 0.25, -1);
  }
}
