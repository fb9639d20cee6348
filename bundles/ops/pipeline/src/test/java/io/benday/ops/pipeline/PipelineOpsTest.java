package io.benday.ops.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.ir.Graph;
import io.benday.ir.Scheduler;
import io.benday.op.Evaluator;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PipelineOpsTest {
  private static final String X = "constant x: int64[2] = [3, 4]\n";

  private static long[] resultOf(String nodes) {
    PlainCompilation compilation = PlainCompilation.of(X + nodes);
    Graph graph = compilation.graph();
    List<Datum> results =
        new Evaluator(compilation.ops())
            .evaluate(Scheduler.quickSchedule(graph), Map.of(), List.of(graph.value("y")));
    return ((Tensor) results.getFirst()).toLongArray();
  }

  @Test
  void aMicroBatchAloneTakesTheFirstEntry() {
    assertThat(resultOf("y = ai.graphcore::Stash@1(x) size=2")).containsExactly(3, 4, 0, 0);
    assertThat(resultOf("r = ai.graphcore::Stash@1(x) size=3\ny = ai.graphcore::Restore@1(r, x)"))
        .containsExactly(3, 4);
  }

  @Test
  void aCopyHasAnOutputForEachInput() {
    assertThat(
            resultOf(
                "constant z: int64[] = [7]\n"
                    + "a, y = ai.graphcore::IpuCopy@1(x, z) sources=[0,1] destination=2"))
        .containsExactly(7);
  }

  @Test
  void refusesOperandsThatDoNotFit() {
    assertThatThrownBy(() -> resultOf("y = ai.graphcore::Stash@1(x) size=0"))
        .hasMessageContaining("at least 1");
    assertThatThrownBy(() -> resultOf("y = ai.graphcore::Restore@1(x, x)"))
        .hasMessageContaining("the ring's entries are int64[]");
    assertThatThrownBy(() -> resultOf("y = ai.graphcore::IpuCopy@1(x) sources=[0,1] destination=2"))
        .hasMessageContaining("each of the 1 inputs");
  }
}
