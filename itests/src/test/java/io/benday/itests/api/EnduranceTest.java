package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.itests.DenseStack;
import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.tensor.Tensor;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a service does for weeks: it runs one session again and again, and reloads its model. */
class EnduranceTest {
  /** Far below what either test would leave behind if it kept 1 KiB a run, or a model a reload. */
  private static final long SLACK_BYTES = 4 << 20;

  private static final int WIDTH = 256;

  @TempDir Path folder;

  private Path model() {
    Path file = folder.resolve("model.onnx");
    Onnx.write(new DenseStack(2, WIDTH).model(), file);
    return file;
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static long growthOver(int times, IntConsumer work) {
    for (int turn = 0; turn < times / 10; turn++) {
      work.accept(turn);
    }
    long before = liveBytes();
    for (int turn = 0; turn < times; turn++) {
      work.accept(turn);
    }
    return liveBytes() - before;
  }

  @Test
  void memoryIsFlatOverTenThousandRuns() {
    Tensor[] inputs = {Fixtures.wave(0, 1, WIDTH), Fixtures.wave(1, 3, WIDTH)};
    try (InferenceSession session = InferenceSession.open(model())) {
      assertThat(growthOver(10_000, turn -> session.run(inputs[turn % 2]))).isLessThan(SLACK_BYTES);
    }
  }

  @Test
  void memoryIsFlatOverAHundredReloads() {
    Path file = model();
    Tensor input = Fixtures.wave(0, 16, WIDTH);
    IntConsumer reload =
        _ -> {
          try (InferenceSession session = InferenceSession.open(file)) {
            session.run(input);
          }
        };
    assertThat(growthOver(100, reload)).isLessThan(SLACK_BYTES);
  }
}
