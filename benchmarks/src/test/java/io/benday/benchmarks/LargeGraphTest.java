package io.benday.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LargeGraphTest {
  private static final int NODES = 4_000;
  private static final Benday BENDAY = Benday.onClassPath();

  @ParameterizedTest
  @EnumSource
  void keepsEveryNodeThroughThePasses(LargeGraph kind) {
    Model model = kind.model(BENDAY, NODES);

    assertThat(model.graph().nodeCount()).isEqualTo(NODES);
    assertThat(BENDAY.prepare(model, on("reference")).schedule())
        .hasSizeGreaterThanOrEqualTo(NODES);
  }

  /** The stack has room for far fewer frames than there are nodes. */
  @ParameterizedTest
  @EnumSource
  void compilesAndRunsOnASmallStack(LargeGraph kind) throws Exception {
    Model model = kind.model(BENDAY, NODES);
    float[] expected = run(model, "reference");
    FutureTask<float[]> task = new FutureTask<>(() -> run(model, "cpu"));
    Thread.ofPlatform().stackSize(200_000).start(task);

    assertThat(task.get()).containsExactly(expected, within(1e-3f));
  }

  private static float[] run(Model model, String device) {
    float[] input = new float[2 * LargeGraph.WIDTH];
    input[3] = 1;
    try (InferenceSession session = BENDAY.inference(model, on(device))) {
      return session.run(input).floats();
    }
  }

  private static SessionOptions on(String device) {
    return SessionOptions.defaults().withDevice(device);
  }
}
