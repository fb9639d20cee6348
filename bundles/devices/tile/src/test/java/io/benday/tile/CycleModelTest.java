package io.benday.tile;

import static io.benday.tensor.DataType.FLOAT16;
import static io.benday.tensor.DataType.FLOAT32;
import static io.benday.tile.ops.ProductOptions.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.device.Cost;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tile.ops.MatMuls;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.Reductions;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Repeats published measurements on the simulator, and holds the manual's table to the results. */
class CycleModelTest {
  private static final Path MANUAL = Path.of("../../../docs/simulator/cycle-model.md");
  private static final Target GC2 = Target.mk1();
  private static final int TILES = GC2.tilesPerIpu();

  /** Enough floats on a tile that an exchange's latency is a small part of it. */
  private static final int LONG_MESSAGE = 4096;

  private final List<String> rows = new ArrayList<>();

  @AfterEach
  void theManualHasEachRow() throws IOException {
    String manual = Files.readString(MANUAL);
    assertThat(rows.stream().filter(row -> !manual.contains(row)))
        .as("rows that %s lacks", MANUAL)
        .isEmpty();
  }

  private void row(String what, String published, double model) {
    double error = 100 * (model / Double.parseDouble(published) - 1);
    String rounded =
        new BigDecimal(model).round(new MathContext(4)).stripTrailingZeros().toPlainString();
    rows.add(
        String.format(Locale.ROOT, "| %s | %s | %s | %+.1f%% |", what, published, rounded, error));
  }

  @Test
  void matrixProductsOnEveryBowTile() {
    new TreeMap<>(Map.of(16, "55.5", 64, "152.8", 256, "264.0", 1024, "322.7", 2048, "334.9"))
        .forEach((n, published) -> row("N = " + n, published, teraflops(Target.bow(), FLOAT16, n)));
  }

  @Test
  void peakRates() {
    row("GC2, half", "124.5", teraflops(GC2, FLOAT16, 2048));
    row("GC2, float", "31.1", teraflops(GC2, FLOAT32, 1024));
    row("GC200, half", "250", teraflops(Target.mk2(), FLOAT16, 2048));
    row("GC200, float", "62", teraflops(Target.mk2(), FLOAT32, 1024));
    row("Bow, half", "348.6", teraflops(Target.bow(), FLOAT16, 2048));
    row("Bow, float", "87", teraflops(Target.bow(), FLOAT32, 1024));
  }

  /** The tiles do not communicate, so four stand for all. As published, the sync is left out. */
  private static double teraflops(Target chip, DataType type, long rows) {
    TileGraph graph = new TileGraph(chip.withTilesPerIpu(4));
    TensorType left = TensorType.of(type, 4, rows, 16);
    TensorType right = TensorType.of(type, 4, 16, 16);
    Sequence program = new Sequence();
    MatMuls.multiply(
        graph,
        MatMuls.createLeft(graph, left, right, DEFAULT, "left"),
        MatMuls.createRight(graph, left, right, DEFAULT, "right"),
        program,
        "product");
    Cost cost = run(graph, program).total();
    assertThat(cost.exchangeBytes()).isZero();
    double flops = 2.0 * rows * 16 * 16 * chip.tilesPerIpu();
    return flops * chip.clockHertz() / cost.computeCycles() / 1e12;
  }

  @Test
  void exchangeOnOneChip() {
    row("Tile to tile, idle (ns)", "133", 1e9 * copy(GC2, 1, 1, _ -> 0, _ -> 1));
    row("Tile to tile, loaded (ns)", "165", 1e9 * allToNeighbours(GC2, 1));
    row("One word gathered from all tiles (ns)", "835", 1e9 * copy(GC2, TILES, 1, i -> i, _ -> 0));
    double bytes = (double) LONG_MESSAGE * Float.BYTES;
    double perTile = bytes / allToNeighbours(GC2, LONG_MESSAGE);
    row("Exchange, one tile (GB/s)", "6.3", perTile / 1e9);
    row("Exchange, all tiles (TB/s)", "7.7", TILES * perTile / 1e12);
    Target mk2 = Target.mk2();
    row(
        "Exchange, all tiles of a GC200 (TB/s)",
        "7.8",
        mk2.tilesPerIpu() * bytes / allToNeighbours(mk2, LONG_MESSAGE) / 1e12);
  }

  @Test
  void broadcastAndSum() {
    TileGraph graph = new TileGraph(GC2);
    TileTensor word = blocks(graph, 1, 1, _ -> 0);
    TileTensor everywhere = blocks(graph, TILES, 1, tile -> tile);
    Program broadcast = Program.copy(word.broadcast(everywhere.shape()), everywhere);
    Sequence sum = new Sequence();
    Reductions.reduce(graph, everywhere, new long[] {0, 1}, Reduction.ADD, sum, "sum");

    row("One word to all tiles (ns)", "194", 1e9 * seconds(graph, broadcast));
    row("One word summed over all tiles (ns)", "1970", 1e9 * seconds(graph, sum));
  }

  @Test
  void links() {
    Target board = GC2.withIpus(2);
    Target ladder = GC2.withIpus(16);
    double neighbour = copy(board, 1, 1, _ -> 0, _ -> TILES);
    double furtherHop =
        copy(ladder, 1, 1, _ -> 0, _ -> 4 * TILES) - copy(ladder, 1, 1, _ -> 0, _ -> 2 * TILES);
    double bytes = (double) TILES * LONG_MESSAGE * Float.BYTES;
    double oneWay = copy(board, TILES, LONG_MESSAGE, i -> i, i -> TILES + i);
    double bothWays = copy(board, 2 * TILES, LONG_MESSAGE, i -> i, i -> (TILES + i) % (2 * TILES));

    row("Chip to chip, fastest (ns)", "520", 1e9 * neighbour);
    row("Chip to chip, slowest (ns)", "780", 1e9 * neighbour);
    row("Each further hop (ns)", "160", 1e9 * furtherHop);
    row("One link, both ways together (GB/s)", "64", 2 * bytes / bothWays / 1e9);
    row("Between the chips of a board, one way (GB/s)", "108", bytes / oneWay / 1e9);
  }

  @Test
  void host() {
    row("Host latency (µs)", "8.81", 1e6 * fromHost(1, 1));
    double bytes = (double) TILES * LONG_MESSAGE * Float.BYTES;
    row("Host rate (GB/s)", "6", bytes / fromHost(TILES, LONG_MESSAGE) / 1e9);
  }

  private static double fromHost(int tiles, int floats) {
    TileGraph graph = new TileGraph(GC2);
    TileTensor data = blocks(graph, tiles, floats, tile -> tile);
    Host host = Host.of(Map.of("data", Tensor.zeros(data.type())), Map.of());
    return new Engine(graph, Program.fromHost("data", data)).run(host).cycles() / GC2.clockHertz();
  }

  private static double allToNeighbours(Target target, int floats) {
    int tiles = target.tileCount();
    return copy(target, tiles, floats, tile -> tile, tile -> (tile + 1) % tiles);
  }

  /** Returns the seconds in which some messages are sent at once. */
  private static double copy(
      Target target, int messages, int floats, IntUnaryOperator from, IntUnaryOperator to) {
    TileGraph graph = new TileGraph(target);
    return seconds(
        graph,
        Program.copy(blocks(graph, messages, floats, from), blocks(graph, messages, floats, to)));
  }

  private static TileTensor blocks(TileGraph graph, int count, int floats, IntUnaryOperator tile) {
    TileTensor blocks = graph.addVariable("blocks", FLOAT32, count, floats);
    for (int block = 0; block < count; block++) {
      graph.setTileMapping(blocks.slice(0, block, block + 1L), tile.applyAsInt(block));
    }
    return blocks;
  }

  private static double seconds(TileGraph graph, Program program) {
    return run(graph, program).cycles() / graph.target().clockHertz();
  }

  private static Trace run(TileGraph graph, Program program) {
    return new Engine(graph, program).run(Host.of(Map.of(), Map.of()));
  }
}
