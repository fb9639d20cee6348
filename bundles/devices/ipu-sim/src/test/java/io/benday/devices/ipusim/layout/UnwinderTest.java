package io.benday.devices.ipusim.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.devices.ipusim.lowering.Forms;
import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.plugin.Options;
import io.benday.plugin.Registry;
import io.benday.tensor.DataType;
import io.benday.tile.Indices;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A Softmax node named {@code 10} here wants element i of its input on tile 10 + i. */
class UnwinderTest {
  private static final OpCatalog OPS =
      new OpCatalog(Registry.discover(UnwinderTest.class.getClassLoader()));

  private static final Forms FORMS = new Forms(OPS);

  private final TileGraph tiles = new TileGraph(Target.mk2());
  private Options options = Options.NONE;
  private int layoutsMade;

  private final class Fussy implements TileKernel {
    private final Node node;

    Fussy(Node node) {
      this.node = node;
    }

    @Override
    public Set<OpId> ops() {
      return Set.of(node.op());
    }

    @Override
    public List<TileTensor> grow(Growth growth) {
      throw new AssertionError("laying out grows nothing");
    }

    @Override
    public boolean createsInput(Operands operands, int input) {
      return node.is("Softmax");
    }

    @Override
    public boolean unwinds(Operands operands, int input) {
      return node.is("LogSoftmax");
    }

    @Override
    public double creatorPriority() {
      return node.attributes().getInt("__rank", 0);
    }

    @Override
    public TileTensor createInput(Site site, int input) {
      layoutsMade++;
      if (node.name().equals("wrong")) {
        return site.graph().addVariable(site.name(), DataType.BOOL, 1);
      }
      TileTensor tensor = site.graph().addVariable(site.name(), site.tensor(input));
      for (int at = 0; at < tensor.size(); at++) {
        site.graph()
            .setTileMapping(
                tensor.select(Indices.range(at, at + 1)), Integer.parseInt(node.name()) + at);
      }
      return tensor;
    }
  }

  private final class FussyKernels implements Kernels {
    @Override
    public OpCatalog ops() {
      return OPS;
    }

    @Override
    public Optional<TileKernel> kernelFor(Node node) {
      return node.name().equals("host") ? Optional.empty() : Optional.of(new Fussy(node));
    }

    @Override
    public <T> T blaming(TileKernel kernel, Node node, Supplier<T> call) {
      return FORMS.blaming(kernel, node, call);
    }
  }

  private List<Unwinder.Created> createAll(String text) {
    Graph graph = GraphText.parse(text);
    OPS.inferTypes(graph);
    Unwinder unwinder =
        new Unwinder(new FussyKernels(), Scheduler.quickSchedule(graph), graph.updates(), options);
    return graph.sources().stream()
        .filter(source -> source.constant().isEmpty())
        .map(
            input -> {
              Unwinder.Created created = unwinder.create(input, tiles, 0);
              assertThat(created.tensor().type()).isEqualTo(input.type());
              assertThat(created.tensor().isWritable()).isTrue();
              return created;
            })
        .toList();
  }

  private Unwinder.Created create(String text) {
    return createAll(text).getFirst();
  }

  private int[] tilesOf(Unwinder.Created created) {
    int[] found = new int[(int) created.tensor().size()];
    tiles
        .regions(created.tensor())
        .forEach(
            (tile, regions) -> {
              assertThat(regions).as("the regions on tile " + tile).hasSize(1);
              for (long position : regions.getFirst().toArray()) {
                found[(int) position] = tile;
              }
            });
    return found;
  }

  @Test
  void undoesATransposeAndAReshape() {
    Unwinder.Created x =
        create(
            """
            input x: float32[6]
            constant shape: int64[2] = [2, 3]
            r = Reshape(x, shape)
            t = Transpose(r) perm=[1,0]
            y = Softmax(t) @name="10"
            """);

    assertThat(x.efficient()).isTrue();
    assertThat(tilesOf(x)).containsExactly(10, 12, 14, 11, 13, 15);
  }

  @Test
  void mapsWhatASliceLeavesLinearly() {
    Unwinder.Created x =
        create(
            """
            opset 13
            input x: float32[6]
            constant from: int64[1] = [4]
            constant to: int64[1] = [0]
            constant step: int64[1] = [-2]
            s = Slice(x, from, to, to, step)
            y = Softmax(s) @name="10"
            """);

    assertThat(x.efficient()).isTrue();
    assertThat(tilesOf(x)).containsExactly(0, 0, 11, 0, 10, 0);
  }

  @Test
  void theWiderCandidateClaimsFirstAndTheOtherTakesWhatIsLeft() {
    Unwinder.Created x =
        create(
            """
            input x: float32[6]
            constant early: int64[2] = [3, 3]
            constant late: int64[2] = [2, 4]
            a, b = Split(x, early)
            c, d = Split(x, late)
            y = Softmax(a) @name="10"
            z = Softmax(d) @name="20"
            """);

    assertThat(tilesOf(x)).containsExactly(10, 11, 20, 21, 22, 23);
  }

  @Test
  void priorityComesBeforeCoverAndTheScheduleLast() {
    String readers =
        """
        input x: float32[4]
        y = Softmax(x) @name="10"
        z = Softmax(x) @name="20"
        order z before y
        """;
    String urgent =
        """
        a, b = Split(x) num_outputs=2
        w = Softmax(b) __rank=1 @name="30"
        """;

    assertThat(tilesOf(create(readers))).containsExactly(20, 21, 22, 23);
    assertThat(layoutsMade).isEqualTo(1);
    assertThat(tilesOf(create(readers + urgent))).containsExactly(20, 21, 30, 31);
  }

  @Test
  void anAssemblyGivesEachInputItsPieceOfOneLayout() {
    List<Unwinder.Created> inputs =
        createAll(
            """
            input a: float32[2,1]
            input b: float32[2,2]
            constant pads: int64[4] = [1, 0, 0, 1]
            c = Concat(a, b) axis=1
            p = Pad(c, pads)
            y = Softmax(p) @name="10"
            """);

    assertThat(tilesOf(inputs.get(0))).containsExactly(14, 18);
    assertThat(tilesOf(inputs.get(1))).containsExactly(15, 16, 19, 20);
    assertThat(layoutsMade).isEqualTo(1);
  }

  @Test
  void aPartOfAnAssemblyThatIsSlicedAwayIsLinear() {
    List<Unwinder.Created> inputs =
        createAll(
            """
            input a: float32[2]
            input b: float32[2]
            c = Concat(a, b) axis=0
            d, e = Split(c) num_outputs=2
            y = Softmax(e) @name="10"
            """);

    assertThat(inputs).extracting(Unwinder.Created::efficient).containsExactly(false, true);
  }

  @Test
  void anExpandedElementLiesWhereItsFirstCopyIsWanted() {
    Unwinder.Created x =
        create(
            """
            input x: float32[2,1]
            constant shape: int64[2] = [2, 3]
            e = Expand(x, shape)
            y = Softmax(e) @name="10"
            """);

    assertThat(tilesOf(x)).containsExactly(10, 13);
  }

  @Test
  void passesCastsAndElementwiseOpsButNoBroadcast() {
    List<Unwinder.Created> inputs =
        createAll(
            """
            input x: float16[2,2]
            input scale: float32[2]
            input bias: float32[2]
            c = Cast(x) to=1
            m = Mul(c, scale)
            s = Add(bias, m)
            l = LogSoftmax(s)
            y = Softmax(l) @name="10"
            """);

    assertThat(inputs).extracting(Unwinder.Created::efficient).containsExactly(true, false, false);
    assertThat(tilesOf(inputs.get(0))).containsExactly(10, 11, 12, 13);
    assertThat(tilesOf(inputs.get(1))).containsExactly(0, 0);
    assertThat(tilesOf(inputs.get(2))).containsExactly(1, 1);
  }

  @Test
  void passesCopiesFromTheHostFromRemoteBuffersAndBetweenIpus() {
    List<Unwinder.Created> inputs =
        createAll(
            """
            input x: float32[2]
            input like: float32[2]
            h = ai.graphcore::HostLoad@1(x)
            r = ai.graphcore::RemoteLoad@1(like) bufferid=0
            a, b = ai.graphcore::IpuCopy@1(h, r) sources=[0,0] destination=1
            y = Softmax(a) @name="10"
            z = Softmax(b) @name="20"
            """);

    assertThat(tilesOf(inputs.get(0))).containsExactly(10, 11);
    assertThat(tilesOf(inputs.get(1))).containsExactly(20, 21);
  }

  @Test
  void anOptimizersStateLiesWithItsWeight() {
    Unwinder.Created velocity =
        create(
            """
            state velocity: float32[2] = [0.0, 0.0]
            variable w: float32[2] = [1.0, 2.0]
            gradient = Softmax(w) @name="10"
            faster = Add(velocity, gradient)
            moved = Sub(w, faster)
            update velocity = faster
            update w = moved
            """);

    assertThat(tilesOf(velocity)).containsExactly(10, 11);
  }

  @Test
  void anOpOnTheHostIsADeadEnd() {
    String text = "input x: float32[2]\nr = Relu(x) @name=\"host\"\ny = Softmax(r) @name=\"10\"";

    assertThat(create(text).efficient()).isFalse();
  }

  @Test
  void theOptionTurnsItOff() {
    options = options.with("enableUnwinding", "false");
    Unwinder.Created x = create("input x: float32[2]\ny = Softmax(x) @name=\"10\"");

    assertThat(x.efficient()).isFalse();
    assertThat(tilesOf(x)).containsExactly(0, 0);
  }

  private static String diamonds(int count) {
    StringBuilder text = new StringBuilder("input v0: float32[2]\n");
    for (int at = 0; at < count; at++) {
      text.append("r%d = Relu(v%d)\nv%d = Add(v%d, r%d)\n".formatted(at, at, at + 1, at, at));
    }
    return text.append("y = Softmax(v%d) @name=\"10\"".formatted(count)).toString();
  }

  @Test
  void pathsThatMeetAgainAreFollowedOnceAndNotWithoutEnd() {
    assertThat(tilesOf(create(diamonds(60)))).containsExactly(10, 11);
    assertThat(create(diamonds(5000)).efficient()).isFalse();
  }

  @Test
  void aLayoutOfTheWrongTypeIsBlamedOnItsKernel() {
    assertThatThrownBy(() -> create("input x: float32[2]\ny = Softmax(x) @name=\"wrong\""))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContainingAll("'wrong'", "Fussy", "bool[1]", "float32[2]");
  }
}
