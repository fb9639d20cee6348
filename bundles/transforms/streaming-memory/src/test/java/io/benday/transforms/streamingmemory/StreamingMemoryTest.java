package io.benday.transforms.streamingmemory;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.op.Evaluator;
import io.benday.plugin.Options;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.testkit.PlainCompilation;
import io.benday.testkit.TransformCheck;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StreamingMemoryTest {
  private final TransformCheck check = TransformCheck.of(new StreamingMemory());

  private static final String TEXT =
      """
      input x: float32[2]
      variable w: float32[2] = [1, 2]
      state "sgd.velocity___w": float32[2] = [3, 4]
      v = Add("sgd.velocity___w", x)
      next = Sub(w, v)
      output before = "sgd.velocity___w"
      update "sgd.velocity___w" = v
      update w = next
      """;

  private static PlainCompilation with(String location) {
    return PlainCompilation.of(TEXT).withOption("optimizerStateTensorLocationSettings", location);
  }

  @Test
  void turnsReadsIntoLoadsAndAnUpdateIntoAStoreAfterThem() {
    PlainCompilation compilation = with("OffChip");
    Graph graph = check.on(compilation).graph();
    RemoteMemory memory = new RemoteMemory(Options.NONE);
    List<Datum> results =
        new Evaluator(compilation.ops(), () -> {}, memory)
            .evaluate(
                Scheduler.schedule(graph),
                Map.of(graph.value("x"), Tensor.of(new float[] {10, 20})),
                List.of(graph.outputs().getFirst().value(), graph.value("next")));

    assertThat(graph.updates()).extracting(each -> each.target().name()).containsExactly("w");
    assertThat(Scheduler.schedule(graph))
        .extracting(Node::typeName)
        .containsSubsequence("RemoteLoad", "RemoteLoad", "RemoteStore");
    assertThat(((Tensor) results.get(0)).toFloatArray()).containsExactly(3, 4);
    assertThat(((Tensor) results.get(1)).toFloatArray()).containsExactly(-12, -22);
    assertThat(memory.find("sgd.velocity___w").orElseThrow().toFloatArray())
        .containsExactly(13, 24);
    check.on(compilation).changesNothing();
  }

  @Test
  void leavesWhatIsOnChipOrTooSmall() {
    check.on(with("OnChip")).changesNothing();
    check.on(with("OffChip:3")).changesNothing();
  }
}
