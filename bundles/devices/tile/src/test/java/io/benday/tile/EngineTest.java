package io.benday.tile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.device.Cost;
import io.benday.device.TileMemory;
import io.benday.error.UnsupportedModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EngineTest {
  /** Writes field 0 plus one to the last field, in 100 cycles. */
  private record AddOne(boolean usesAllWorkers) implements Vertex {
    @Override
    public String kind() {
      return "AddOne";
    }

    @Override
    public void compute(List<Tensor> fields) {
      fields.getLast().mapFrom(fields.getFirst(), x -> x + 1);
    }

    @Override
    public long cycles(Target target) {
      return 100;
    }
  }

  private static final Vertex ADD_ONE = new AddOne(true);

  private final Map<String, Tensor> received = new HashMap<>();
  private final TileGraph graph =
      new TileGraph(Target.mk1().withTilesPerIpu(4).withIpus(2).withBytesPerTile(10_000));

  private TileTensor floats(String name, long size, int tile) {
    TileTensor tensor = graph.addVariable(name, DataType.FLOAT32, size);
    graph.setTileMapping(tensor, tile);
    return tensor;
  }

  private Program addOne(int tile, TileTensor from, TileTensor to) {
    ComputeSet set = graph.addComputeSet("add one");
    set.add(tile, ADD_ONE, Field.input(from), Field.output(to));
    return Program.execute(set);
  }

  private Trace run(Map<String, Tensor> sent, Program... programs) {
    return new Engine(graph, new Sequence(programs)).run(Host.of(sent, received));
  }

  @Test
  void aVertexOnItsOwnTileExchangesNothing() {
    Cost cost = run(Map.of(), addOne(1, floats("x", 8, 1), floats("y", 8, 1))).total();

    assertThat(cost.exchangeBytes()).isZero();
    assertThat(cost.cycles()).isEqualTo(150 + 100);
    assertThat(cost.vertices()).isEqualTo(Map.of("AddOne", 1L));
  }

  @Test
  void whatLiesOnOtherTilesGoesThroughACountedExchange() {
    TileTensor x = floats("x", 2, 0);
    TileTensor y = floats("y", 2, 2);
    Cost cost =
        run(
                Map.of("x", Tensor.of(new float[] {3, 4})),
                Program.fromHost("x", x),
                addOne(1, x, y),
                Program.toHost(y, "y"))
            .total();

    assertThat(received.get("y").toFloatArray()).containsExactly(4, 5);
    assertThat(cost.exchangeBytes()).isEqualTo(8 + 8);
    assertThat(cost.hostBytes()).isEqualTo(8 + 8);
    assertThat(cost.linkBytes()).isZero();
  }

  @Test
  void aBroadcastIsSentOnceAndAGatherQueuesAtItsReceiver() {
    TileTensor one = floats("one", 100, 0);
    TileTensor three =
        TileTensor.concat(
            0, List.of(floats("a", 100, 1), floats("b", 100, 2), floats("c", 100, 3)));
    Cost broadcast = run(Map.of(), Program.copy(one.broadcast(Shape.of(3, 100)), three)).total();
    Cost gather = run(Map.of(), Program.copy(three, floats("all", 300, 0))).total();

    assertThat(broadcast.exchangeBytes()).isEqualTo(1200).isEqualTo(gather.exchangeBytes());
    assertThat(gather.exchangeCycles() - broadcast.exchangeCycles()).isEqualTo((1200 - 400) / 4);
  }

  @Test
  void workersShareATileAndIpusOverlapUntilTheyExchange() {
    ComputeSet seven = graph.addComputeSet("seven");
    for (int count = 0; count < 7; count++) {
      seven.add(0, new AddOne(false), Field.inOut(floats("x", 1, 0)));
    }
    TileTensor far = floats("far", 1, 4);
    Trace trace =
        run(
            Map.of(),
            Program.execute(seven),
            addOne(4, floats("y", 1, 4), far),
            Program.copy(far, floats("near", 1, 0)));

    assertThat(trace.entries())
        .map(Trace.Entry::startCycle)
        .containsExactly(0L, 0L, 150L + 2 * 6 * 100);
    assertThat(trace.total().linkBytes()).isEqualTo(4);
  }

  @Test
  void halvesRoundAtEveryStep() {
    TileTensor x = graph.addVariable("x", DataType.FLOAT16, 1);
    graph.setTileMapping(x, 0);
    ComputeSet set = graph.addComputeSet("count");
    set.add(0, ADD_ONE, Field.inOut(x));
    Program counting = Program.repeat(30, Program.repeat(100, Program.execute(set)));

    assertThat(run(Map.of(), counting, Program.toHost(x, "x")).total().vertices())
        .containsEntry("AddOne", 3000L);
    assertThat(received.get("x").toFloatArray()).containsExactly(2048);
  }

  @Test
  void aLoopKeepsWhatItsNextRoundReads() {
    TileTensor x = floats("x", 1, 0);
    TileTensor y = floats("y", 1, 1);
    run(
        Map.of("x", Tensor.of(new float[] {0})),
        Program.fromHost("x", x),
        Program.repeat(10, new Sequence(addOne(0, x, y), addOne(1, y, x))),
        Program.toHost(y, "y"));

    assertThat(received.get("y").toFloatArray()).containsExactly(19);
  }

  @Test
  void variablesTakeMemoryOnlyWhileTheyAreNeeded() {
    TileTensor first = floats("first", 1000, 0);
    Sequence chain =
        new Sequence(
            Program.fromHost("x", first.slice(0, 0, 400)),
            Program.fromHost("z", first.slice(0, 400, 1000)));
    TileTensor last = first;
    for (int link = 0; link < 5; link++) {
      TileTensor next = floats("next", 1000, 0);
      chain.add(addOne(0, last, next));
      last = next;
    }
    chain.add(addOne(0, last, first));
    TileMemory tile = new Executable(graph, List.of(chain)).memoryUse().tiles().getFirst();

    assertThat(tile.temporary()).isEqualTo(2 * 4000);
    assertThat(tile.alwaysLive()).isZero();
  }

  @Test
  void aVariableThatIsWrittenInPartStaysAliveUnlessItIsDiscarded() {
    TileTensor x = floats("x", 1000, 0);
    Program use = new Sequence(Program.fromHost("x", x.slice(0, 0, 400)), Program.toHost(x, "y"));
    Program afresh = new Sequence(Program.discard(x), use);

    assertThat(new Executable(graph, List.of(use)).memoryUse().tiles().getFirst().alwaysLive())
        .isEqualTo(4000);
    assertThat(new Executable(graph, List.of(afresh)).memoryUse().tiles().getFirst().alwaysLive())
        .isZero();
  }

  @Test
  void printingShowsTheHostATensorInNoCycles() {
    TileTensor x = floats("x", 2, 0);
    Program load = Program.fromHost("x", x);
    Host printer =
        new Host() {
          @Override
          public Tensor send(String stream) {
            return Tensor.of(new float[] {3, 4});
          }

          @Override
          public void receive(String stream, Tensor data) {}

          @Override
          public void print(String title, Tensor data) {
            received.put(title, data);
          }
        };

    Trace trace = new Engine(graph, new Sequence(load, Program.print("seen", x))).run(printer);

    assertThat(received.get("seen").toFloatArray()).containsExactly(3, 4);
    assertThat(trace.total().cycles())
        .isEqualTo(new Engine(graph, load).run(printer).total().cycles());
  }

  @Test
  void whatIsReadBeforeItIsWrittenLastsFromRunToRun() {
    TileTensor count = floats("count", 1, 3);
    TileTensor next = floats("next", 1, 0);
    Engine engine =
        new Engine(graph, new Sequence(addOne(0, count, next), Program.copy(next, count)));
    engine.write(count, Tensor.of(new float[] {5}));
    engine.run(Host.of(Map.of(), received));
    engine.run(Host.of(Map.of(), received));

    assertThat(engine.read(count).toFloatArray()).containsExactly(7);
    assertThatThrownBy(() -> engine.read(next)).hasMessageContainingAll("'next'", "keepAlive");
  }

  @Test
  void aProgramThatDoesNotFitNamesTheTileTheStepAndTheTensors() {
    Program step =
        Program.labelled("layer 3", addOne(6, floats("big", 2000, 6), floats("bigger", 2000, 6)));

    assertThatThrownBy(() -> new Engine(graph, step))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContainingAll(
            "tile 2 of IPU 1", "layer 3 / add one", "'big' (8,000)", "'bigger' (8,000)", "10,000");
  }

  @Test
  void refusesFaultyPrograms() {
    TileTensor x = floats("x", 4, 0);
    TileTensor nowhere = graph.addVariable("nowhere", DataType.FLOAT32, 4);
    TileTensor constant = graph.addConstant("fixed", Tensor.of(new float[4]));
    graph.setTileMapping(constant, 0);
    ComputeSet writesItsInput = graph.addComputeSet("faulty");
    writesItsInput.add(0, ADD_ONE, Field.input(x));

    assertThatThrownBy(() -> run(Map.of(), Program.copy(x, nowhere)))
        .hasMessageContainingAll("'nowhere'", "no tile");
    assertThatThrownBy(() -> run(Map.of(), Program.copy(x, constant)))
        .hasMessageContaining("constant 'fixed'");
    assertThatThrownBy(() -> run(Map.of(), addOne(0, x, x.slice(0, 0, 1).broadcast(Shape.of(4)))))
        .hasMessageContaining("twice");
    assertThatThrownBy(() -> run(Map.of(), Program.execute(writesItsInput)))
        .hasMessageContainingAll("AddOne", "tile 0");
    assertThatThrownBy(() -> run(Map.of("x", Tensor.of(new float[3])), Program.fromHost("x", x)))
        .hasMessageContaining("stream 'x' needs");
  }
}
