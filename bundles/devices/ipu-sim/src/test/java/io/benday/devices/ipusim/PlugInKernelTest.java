package io.benday.devices.ipusim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.device.Cost;
import io.benday.error.RunFailedException;
import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Program;
import io.benday.tile.Target;
import io.benday.tile.TileTensor;
import io.benday.tile.Vertex;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PlugInKernelTest {
  private static final String GRAPH =
      "input x: float32[3]\ny = Identity(x) @name=\"last\"\noutput y";

  private record Custom(Function<Growth, TileTensor> growing) implements TileKernel {
    @Override
    public Set<OpId> ops() {
      return Set.of(OpId.onnx("Identity"));
    }

    @Override
    public List<TileTensor> grow(Growth growth) {
      return List.of(growing.apply(growth));
    }
  }

  private record Copying(long count) implements Vertex {
    @Override
    public String kind() {
      return "Copying";
    }

    @Override
    public void compute(List<Tensor> fields) {
      fields.get(1).copyFrom(0, fields.get(0), 0, count);
    }

    @Override
    public long cycles(Target target) {
      return count;
    }
  }

  private static Custom running(Vertex vertex) {
    return new Custom(
        growth -> {
          TileTensor x = growth.input(0);
          TileTensor y = growth.graph().addClone(growth.name(), x.dataType(), x);
          ComputeSet set = growth.graph().addComputeSet(growth.name());
          set.add(5, vertex, Field.input(x), Field.output(y));
          growth.program().add(Program.execute(set));
          return y;
        });
  }

  @Test
  void itsVertexRunsOnATileAndItsOperandsAreExchanged() {
    OnIpuSim.Result result = OnIpuSim.of(GRAPH).with(running(new Copying(3))).agreesOnTiles();

    assertThat(result.vertices()).containsExactly("Copying");
    assertThat(result.total(Cost::exchangeBytes)).isEqualTo(2 * 12);
  }

  @Test
  void faultsNameTheNodeAndTheBundle() {
    for (Custom faulty :
        List.of(
            running(new Copying(4)),
            new Custom(growth -> growth.input(0).slice(0, 0, 2)),
            new Custom(growth -> growth.input(0).reshape(7)))) {
      assertThatThrownBy(() -> OnIpuSim.of(GRAPH).with(faulty).run())
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("Identity node 'last'", "kernel Custom of bundle");
    }
  }
}
