package io.benday.tile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ViewsTest {
  private final TileGraph graph = new TileGraph(Target.mk2().withTilesPerIpu(5).withIpus(2));

  private static Tensor counting(long... dims) {
    return Tensor.of(LongStream.range(0, Shape.of(dims).size()).toArray(), dims);
  }

  private TileTensor constant(Tensor data) {
    TileTensor tensor = graph.addConstant("c", data);
    graph.onIpu(0).mapLinearly(tensor);
    return tensor;
  }

  private long[] valuesOf(TileTensor tensor) {
    Map<String, Tensor> received = new HashMap<>();
    new Engine(graph, Program.toHost(tensor, "out")).run(Host.of(Map.of(), received));
    return received.get("out").toLongArray();
  }

  private static Map<Integer, Long> elementsByTile(TileGraph graph, TileTensor tensor) {
    Map<Integer, Long> counts = new TreeMap<>();
    graph
        .regions(tensor)
        .forEach(
            (tile, regions) -> counts.put(tile, regions.stream().mapToLong(Indices::size).sum()));
    return counts;
  }

  @Test
  void slicesShufflesBroadcastsAndJoins() {
    TileTensor x = constant(counting(2, 3));

    assertThat(valuesOf(x.dimShuffle(1, 0).reshape(2, 3).slice(1, 1, 3)))
        .containsExactly(3, 1, 2, 5);
    assertThat(valuesOf(x.slice(1, 2, 3).broadcast(Shape.of(2, 2)))).containsExactly(2, 2, 5, 5);
    assertThat(valuesOf(TileTensor.concat(1, List.of(x.slice(1, 2, 3), x))))
        .containsExactly(2, 0, 1, 2, 5, 3, 4, 5);
    assertThat(valuesOf(x.slice(0, 1, 1))).isEmpty();
  }

  @Test
  void knowsWhatAliases() {
    TileTensor x = graph.addVariable("x", DataType.FLOAT32, 4, 4);

    assertThat(x.dimShuffle(1, 0).isWritable()).isTrue();
    assertThat(TileTensor.concat(0, List.of(x, x.slice(0, 0, 1))).containsAliases()).isTrue();
    assertThat(x.slice(1, 0, 2).intersects(x.slice(1, 2, 4))).isFalse();
    assertThat(x.slice(1, 0, 2).intersects(x.slice(0, 3, 4))).isTrue();
    assertThat(constant(counting(3)).isWritable()).isFalse();
  }

  @Test
  void refusesViewsThatDoNotFit() {
    TileTensor x = graph.addVariable("x", DataType.FLOAT32, 4, 4);

    assertThatThrownBy(() -> x.reshape(5, 3)).hasMessageContaining("reshaped");
    assertThatThrownBy(() -> x.dimShuffle(0, 0)).hasMessageContaining("no order");
    assertThatThrownBy(() -> x.slice(0, 2, 5)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> graph.onIpu(1).setTileMapping(x, 5)).hasMessageContaining("no tile 5");
  }

  /** The counts follow from poplibs' rule, worked by hand. */
  @Test
  void mapsLinearlyInGrainsWithAtLeast128BytesOnATile() {
    TileGraph ipu = graph.onIpu(1);
    TileTensor halves = ipu.addVariable("h", DataType.FLOAT16, 2, 2, 16, 16);
    TileTensor floats = ipu.addVariable("f", DataType.FLOAT32, 70);
    ipu.mapLinearly(halves);
    ipu.mapLinearly(floats);

    assertThat(elementsByTile(ipu, halves).values()).containsExactly(204L, 204L, 204L, 204L, 208L);
    assertThat(elementsByTile(graph, floats)).isEqualTo(Map.of(5, 34L, 6, 36L));
  }

  @Test
  void smallTensorsTakeTurnsOnTheTiles() {
    List<Integer> tiles = new ArrayList<>();
    for (int count = 0; count < 3; count++) {
      TileTensor x = graph.addVariable("x", DataType.FLOAT32, 64);
      graph.onIpu(0).mapLinearlyInTurn(x);
      tiles.addAll(graph.regions(x).keySet());
    }
    assertThat(tiles).containsExactly(0, 1, 2, 3, 0, 4);
  }

  @Test
  void regionsListPositionsInMemoryOrder() {
    TileTensor x = graph.addVariable("x", DataType.FLOAT32, 2, 3);
    graph.setTileMapping(x, 0);
    graph.setTileMapping(x.slice(new long[] {0, 1}, new long[] {1, 2}), 3);
    SortedMap<Integer, List<Indices>> regions = graph.regions(x.dimShuffle(1, 0));

    assertThat(regions.get(0)).map(Indices::toArray).containsExactly(new long[] {0, 4, 1, 3, 5});
    assertThat(regions.get(3)).map(Indices::toArray).containsExactly(new long[] {2});
  }

  @Property(seed = "3", tries = 200)
  void anyChainOfViewsPicksWhatElementMapsPickAndClonesToTheSameTiles(@ForAll long seed) {
    Random random = new Random(seed);
    Tensor expected = counting(1 + random.nextInt(6), 1 + random.nextInt(6), 1 + random.nextInt(6));
    TileTensor view = constant(expected);
    graph.setTileMapping(view.slice(2, 0, 1), random.nextInt(5));
    for (int step = random.nextInt(6); step > 0; step--) {
      ElementMap map = randomView(expected.shape(), random);
      Tensor picked = Tensor.zeros(new TensorType(DataType.INT64, map.shape()));
      map.gather(expected, picked);
      expected = picked;
      view = view.view(map);
    }
    TileGraph ipu = graph.onIpu(random.nextInt(2));
    TileTensor clone = ipu.addClone("clone", DataType.INT64, view);
    graph.keepAlive(clone);
    Engine engine = new Engine(graph, Program.copy(view, clone));
    engine.run(Host.of(Map.of(), Map.of()));

    assertThat(engine.read(clone).contentEquals(expected)).isTrue();
    assertThat(memoryOrder(ipu, clone)).isEqualTo(memoryOrder(graph.onIpu(0), view));
  }

  private static Map<Integer, List<Long>> memoryOrder(TileGraph graph, TileTensor tensor) {
    Map<Integer, List<Long>> order = new TreeMap<>();
    graph
        .regions(tensor)
        .forEach(
            (tile, regions) ->
                order.put(
                    tile,
                    regions.stream()
                        .flatMapToLong(each -> Arrays.stream(each.toArray()))
                        .boxed()
                        .toList()));
    return order;
  }

  private static ElementMap randomView(Shape shape, Random random) {
    ElementMap dense = ElementMap.dense(shape);
    int axis = random.nextInt(3);
    long length = shape.dim(axis);
    return switch (random.nextInt(4)) {
      case 0 -> dense.permute(axis, (axis + 2) % 3, (axis + 1) % 3);
      case 1 -> dense.slice(axis, length - 1, Math.ceilDiv(length, 2), -2);
      case 2 -> dense.slice(axis, length / 3, length - length / 3, 1);
      default -> ElementMap.dense(Shape.of(shape.dim(2), shape.dim(0), shape.dim(1)));
    };
  }
}
