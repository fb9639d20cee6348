package io.benday.devices.ipusim.outline;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.device.TileMemory;
import io.benday.devices.ipusim.OnIpuSim;
import io.benday.devices.ipusim.OnIpuSim.Result;
import io.benday.ir.OpId;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.ElementwiseOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OutliningTest {
  private static final String DENSE =
      """
      input w#: float32[16,16]
      input b#: float32[16]
      p# = MatMul(x#, w#)
      s# = Add(p#, b#)
      t# = Tanh(s#) @inplace=TanhInplace(0)
      x+ = Softmax(t#)
      """;

  /** In a layer, # stands for its number and + for the next. */
  private static String stack(int depth, IntFunction<String> layers) {
    return IntStream.range(0, depth)
        .mapToObj(at -> layers.apply(at).replace("#", "" + at).replace("+", "" + (at + 1)))
        .collect(Collectors.joining("", "input x0: float32[16,16]\n", "output x" + depth + "\n"));
  }

  private static Result run(OnIpuSim graph, boolean outlined) {
    return graph.option("enableOutlining", outlined).within(1e-4).agrees();
  }

  private static long code(Result result) {
    return result.simulation().tiles().stream().mapToLong(TileMemory::code).sum();
  }

  /** Returns the kinds of vertex that are charged to each node, by its result's name. */
  private static Map<String, Set<String>> verticesByNode(Result result) {
    return result.simulation().steps().stream()
        .filter(step -> step.node().isPresent() && !step.cost().vertices().isEmpty())
        .collect(
            Collectors.groupingBy(
                step -> step.node().orElseThrow().output(0).name(),
                TreeMap::new,
                Collectors.flatMapping(
                    step -> step.cost().vertices().keySet().stream(), Collectors.toSet())));
  }

  @Test
  void equalLayersShareTheirCodeAndGiveTheSameBits() {
    OnIpuSim graph = OnIpuSim.of(stack(8, _ -> DENSE));
    Result inline = run(graph, false);
    Result outlined = run(graph, true);

    assertThat(code(outlined)).isLessThan(code(inline));
    assertThat(outlined.outputs().getFirst().contentEquals(inline.outputs().getFirst())).isTrue();
    assertThat(outlined.simulation().cycles()).isGreaterThan(inline.simulation().cycles());
  }

  @Test
  void eachInstanceIsChargedItsOwnSteps() {
    Map<String, Set<String>> charged = verticesByNode(run(OnIpuSim.of(stack(8, _ -> DENSE)), true));

    assertThat(charged).hasSize(8 * 4);
    for (int layer = 1; layer < 8; layer++) {
      assertThat(charged.get("p" + layer)).isEqualTo(charged.get("p0"));
      assertThat(charged.get("t" + layer)).isEqualTo(charged.get("t0"));
    }
    assertThat(charged.get("p0")).isNotEqualTo(charged.get("t0"));
  }

  @Test
  void aBlockWithLittleCodeAndMuchDataStaysInline() {
    OnIpuSim graph =
        OnIpuSim.of("input x: float32[256,256]\na = Tanh(x)\nb = Tanh(a)\nc = Tanh(b)\noutput c");
    Result inline = run(graph, false);
    Result outlined = run(graph, true);

    assertThat(code(outlined)).isEqualTo(code(inline));
    assertThat(outlined.simulation().cycles()).isEqualTo(inline.simulation().cycles());
  }

  @Test
  void aResultThatOnlySomeInstancesHandOnIsKept() {
    OnIpuSim graph = OnIpuSim.of(stack(8, _ -> DENSE) + "y = Sub(p1, s4)\noutput y\noutput t6");

    assertThat(code(run(graph, true))).isLessThan(code(run(graph, false)));
  }

  @Test
  void aHostOpBetweenLayersStaysOnTheHost() {
    String layer = DENSE.replace("x+ =", "u# =") + "d#, i# = TopK(u#, k)\nx+ = Add(u#, d#)\n";
    OnIpuSim graph = OnIpuSim.of("constant k: int64[1] = [1]\n" + stack(8, _ -> layer));
    Result outlined = run(graph, true);

    assertThat(outlined.onHost()).hasSize(8).containsOnly("TopK");
    assertThat(code(outlined)).isLessThan(code(run(graph, false)));
  }

  @Test
  void layersThatDifferInAScalarOrInWiringKeepTheirOwnMeaning() {
    String layer = DENSE.replace("x+ =", "u# =") + "constant c#: float32[] = [%d]\n";
    OnIpuSim scalars = OnIpuSim.of(stack(8, at -> layer.formatted(at) + "x+ = Add(u#, c#)\n"));
    OnIpuSim wiring =
        OnIpuSim.of(
            stack(
                8,
                at ->
                    layer.formatted(0)
                        + (at % 3 == 0 ? "x+ = Sub(u#, p#)\n" : "x+ = Sub(p#, u#)\n")));

    assertThat(code(run(scalars, true))).isLessThan(code(run(scalars, false)));
    assertThat(code(run(wiring, true))).isLessThan(code(run(wiring, false)));
  }

  /** Builds an Add's constant, whose elements are all equal, into its code. */
  private static final class BakedAdd implements TileKernel {
    @Override
    public Set<OpId> ops() {
      return Set.of(OpId.onnx("Add"));
    }

    @Override
    public List<TileTensor> grow(Growth growth) {
      TileTensor term =
          ElementwiseOps.scalar(growth.graph(), growth.dataType(1), growth.known(1).getDouble(0));
      return List.of(
          ElementwiseOps.map(
              growth.graph(),
              BinaryOp.ADD,
              growth.input(0),
              term.broadcast(growth.input(1).shape()),
              growth.program(),
              growth.name()));
    }
  }

  @Test
  void anInstanceWhoseKnownDataDiffersIsLoweredOnItsOwn() {
    IntFunction<String> layers =
        at ->
            DENSE.replace(
                "input b#: float32[16]",
                "constant b#: float32[16] = " + Collections.nCopies(16, at == 5 ? "2.0" : "0.5"));
    OnIpuSim graph = OnIpuSim.of(stack(8, layers)).with(new BakedAdd());

    assertThat(code(run(graph, true))).isLessThan(code(run(graph, false)));
  }

  @Test
  void aSharedWeightIsUpdatedOnlyAfterTheLastViewOfItIsRead() {
    String layer = "v# = Transpose(w) perm=[1,0]\np# = MatMul(x#, v#)\nx+ = Softmax(p#)\n";
    String weight =
        "variable w: float32[16,16] = %s\nnext = Neg(w) @priority=1.0\n"
            .formatted(new Random(1).doubles(256).boxed().toList());
    OnIpuSim graph = OnIpuSim.of(weight + stack(8, _ -> layer) + "update w = next");

    assertThat(code(run(graph, true))).isLessThan(code(run(graph, false)));
  }

  /** The layer is random, and so are the values that leave the stack. */
  @Property(seed = "11", tries = 40)
  void randomStacksKeepTheirValues(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> forms =
        List.of(
            "Softmax(%s)",
            "Tanh(%s) @inplace=TanhInplace(0)",
            "Transpose(%s) perm=[1,0]",
            "Sub(%s, %s)",
            "Add(%s, %s) @inplace=AddLhsInplace(0)",
            "MatMul(%s, w#)",
            "Mul(%s, x0)");
    List<String> values = new ArrayList<>(List.of("x#"));
    StringBuilder layer = new StringBuilder("input w#: float32[16,16]\n");
    StringBuilder outputs = new StringBuilder();
    for (int at = 0; at < 6; at++) {
      String name = "v" + at + "_#";
      String other = values.get(random.nextInt(values.size()));
      String form = forms.get(random.nextInt(forms.size())).formatted(values.getLast(), other);
      layer.append(name + " = " + form + "\n");
      values.add(name);
      if (random.nextInt(4) == 0) {
        outputs.append("output " + name.replace("#", random.nextInt(6) + "\n"));
      }
    }
    layer.append("x+ = Softmax(" + values.getLast() + ")\n");
    OnIpuSim graph =
        OnIpuSim.of(stack(6, _ -> layer.toString()) + outputs).tiles(1 + random.nextInt(16));

    assertThat(graph.within(1e-3).agrees().onHost()).isEmpty();
  }
}
