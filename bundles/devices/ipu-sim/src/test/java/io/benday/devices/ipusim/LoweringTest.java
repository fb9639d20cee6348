package io.benday.devices.ipusim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.device.Cost;
import io.benday.device.Plan;
import io.benday.device.Simulation;
import io.benday.devices.ipusim.OnIpuSim.Result;
import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoweringTest {
  private static long alwaysLive(Result result) {
    return result.simulation().tiles().stream().mapToLong(tile -> tile.alwaysLive()).sum();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 1472})
  void viewsAndAssembliesTakeNoStep(int tiles) {
    Result result =
        OnIpuSim.of(
                """
                input x: float32[6,40]
                input z: float32[40,1]
                constant pads: int64[4] = [1, 0, 2, 3]
                constant fill: float32[] = [7]
                constant flat: int64[1] = [-1]
                t = Transpose(x)
                a, b = Split(t) axis=1 num_outputs=2
                c = Concat(b, z, a, z) axis=1
                p = Pad(c, pads, fill)
                y = Reshape(p, flat)
                output y
                """)
            .tiles(tiles)
            .agreesOnTiles();

    assertThat(result.simulation().steps())
        .extracting(Simulation.Step::name)
        .containsExactly("from host: x", "from host: z", "to host: y");
    assertThat(result.total(Cost::hostBytes)).isEqualTo(4 * (6 * 40 + 40 + 43 * 11));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Pad(x, pads) mode=\"reflect\"",
        "Pad(x, pads) mode=\"edge\"",
        "Pad(x, pads, fill)",
        "Tile(x, repeats)",
        "Trilu(x) upper=0",
        "DepthToSpace(x) blocksize=2",
        "SpaceToDepth(x) blocksize=2"
      })
  void otherRearrangementsAreViewsToo(String op) {
    Result result =
        OnIpuSim.of(
                """
                input x: int64[1,4,4,6]
                constant pads: int64[8] = [0, 0, 2, -1, 0, 1, 1, 3]
                constant repeats: int64[4] = [2, 1, 1, 3]
                constant fill: int64[] = [9007199254740993]
                y = %s
                output y
                """,
                op)
            .feeding("x", Tensor.of(LongStream.range(-9, 87).toArray(), 1, 4, 4, 6))
            .agreesOnTiles();

    assertThat(result.vertices()).isEmpty();
  }

  @Test
  void emptyTensorsAndSourcesCanBeOutputs() {
    OnIpuSim.of(
            """
            input x: float32[0,3]
            input z: float32[2,3]
            constant c: int64[] = [4]
            y = Concat(x, z) axis=0
            e = Transpose(x)
            output y
            output e
            output z
            output c
            """)
        .agreesOnTiles();
  }

  @Test
  void dynamicNodesRunOnTheHostAndTheirTransfersCount() {
    Result result =
        OnIpuSim.of(
                """
                input x: float32[50]
                a = Relu(x)
                found = NonZero(a)
                count = Size(found)
                y = Neg(count)
                output y
                """)
            .agrees();

    assertThat(result.onHost()).containsExactly("NonZero", "Size");
    assertThat(result.simulation().steps())
        .filteredOn(Simulation.Step::onHost)
        .extracting(step -> step.cost().hostBytes())
        .containsExactly(200L, 8L);
  }

  @Test
  void stringsStayOnTheHost() {
    Result result =
        OnIpuSim.of("input x: string[1,2]\ny = Transpose(x)\noutput y")
            .feeding("x", Tensor.of(new String[] {"a", "b"}, 1, 2))
            .agrees();

    assertThat(result.onHost()).containsExactly("Transpose");
    assertThat(result.simulation().steps()).isEmpty();
  }

  @Test
  void anInPlaceMarkSavesMemory() {
    String graph = "input x: float32[4096]\ny = Exp(x) %s\noutput y";

    assertThat(OnIpuSim.of(graph, "@inplace=ExpInplace(0)").agreesOnTiles().plan().peakBytes())
        .isEqualTo(4 * 4096);
    assertThat(OnIpuSim.of(graph, "").agreesOnTiles().plan().peakBytes()).isEqualTo(2 * 4 * 4096);
  }

  /** The transpose has no mark, so nothing orders its reader before the write. */
  @Test
  void anInPlaceMarkIsDeclinedWhileAViewIsStillToBeRead() {
    OnIpuSim.of(
            """
            input x: float32[8,8]
            t = Transpose(x)
            e = Exp(x) @inplace=ExpInplace(0)
            y = Add(t, e)
            order t before e
            output y
            """)
        .agreesOnTiles();
  }

  @Test
  void aConstantIsNotWrittenThroughAView() {
    Result result =
        OnIpuSim.of(
                """
                constant c: float32[1,2] = [1, 2]
                t = Transpose(c)
                y = Neg(t) @inplace=NegInplace(0)
                output y
                """)
            .agreesOnTiles();

    Tensor again = (Tensor) result.plan().run(List.of(), new OnIpuSim.Context()).getFirst();
    assertThat(again.toFloatArray()).containsExactly(-1, -2);
  }

  @Test
  void statesSwapAndAnUpdateWaitsForTheViewsOfItsTarget() {
    String graph =
        """
        state a: float32[2] = [1, 2]
        state b: float32[2] = [3, 4]
        variable w: float32[1,2] = [5, 6]
        old = Transpose(w)
        next = Neg(w)
        y = Abs(old)
        z = Sub(old, y)
        order old before next
        order next before y
        output z
        update a = b
        update b = a
        update w = next
        """;
    Result result = OnIpuSim.of(graph).agreesOnTiles();

    Map<String, Tensor> state = result.state().asMap();
    assertThat(state.get("a").toFloatArray()).containsExactly(3, 4);
    assertThat(state.get("b").toFloatArray()).containsExactly(1, 2);
    assertThat(state.get("w").toFloatArray()).containsExactly(-5, -6);
    assertThat(result.total(Cost::hostBytes)).as("only the output is streamed").isEqualTo(8);
  }

  @Test
  void aConstantIsOnEachIpuThatReadsItAndACopyCrossesALink() {
    Result result =
        OnIpuSim.of(
                """
                input x: float32[100]
                input c: float32[100]
                a = Add(x, c) @ipu=0
                b = ai.graphcore::IpuCopy@1(a) sources=[0] destination=2 @ipu=0
                y = Mul(b, c) @ipu=2
                output y
                """)
            .constant("c", true)
            .agreesOnTiles();

    assertThat(result.simulation().machine().ipus()).isEqualTo(3);
    assertThat(result.total(Cost::linkBytes)).isEqualTo(400);
    assertThat(alwaysLive(result)).isEqualTo(800);
  }

  @Test
  void remoteTransfersKeepTheirOrderAndCountAsHostBytes() {
    Result result =
        OnIpuSim.of(
                """
                input x: float32[100]
                input entry: int64[]
                room = ai.graphcore::Init@1() shape=[100] data_type=11 init_type=1
                n = Neg(x)
                before, after = ai.graphcore::MultiExchange@1(room, entry, n, entry, room, entry) \
                transfers=["RemoteLoad","RemoteStore","RemoteLoad"] bufferid=[0,0,0] \
                entries=[3,3,3] indexed=[1,1,1]
                output before
                output after
                """)
            .feeding("entry", Tensor.scalar(DataType.INT64, 2))
            .agreesOnTiles();

    assertThat(result.total(Cost::hostBytes)).isEqualTo(400 * (1 + 3 + 2));
    assertThat(result.plan().remoteBuffers().get(0).landingPads()).isEqualTo(2);
  }

  @Test
  void threadsShareAPlan() {
    Plan plan = OnIpuSim.of("input x: float32[1]\ny = Neg(x)\noutput y").run().plan();

    IntStream.range(0, 100)
        .parallel()
        .forEach(
            number -> {
              List<Datum> fed = List.of(Tensor.of(new float[] {number}));
              Tensor y = (Tensor) plan.run(fed, new OnIpuSim.Context()).getFirst();
              assertThat(y.getLong(0)).isEqualTo(-number);
            });
  }

  @Test
  void theVersionAndTheSizesAreOptions() {
    OnIpuSim graph = OnIpuSim.of("input x: float32[1]\ny = Neg(x)\noutput y");

    assertThat(graph.option("ipuVersion", "Mk1").option("ipus", 2).run().simulation().machine())
        .isEqualTo(new Simulation.Machine("Mk1", 2, 16, 1 << 24, 1.6e9));
    assertThatThrownBy(() -> graph.option("ipuVersion", "Mk9").run())
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("ipuVersion", "Mk1, Mk2, Bow");
  }
}
