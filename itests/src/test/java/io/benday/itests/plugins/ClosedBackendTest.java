package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No static, thread or result keeps a plug-in's objects, or its caller's class loader. */
class ClosedBackendTest {
  private static final String MODEL =
      """
      input x: float32[2,2]
      a = com.example::Fast(x)
      b = com.example::Plain(a)
      y = MatMul(b, b)
      output y
      """;
  private static final int COLLECTIONS = 50;

  /** Every extension refers to the trap, so it goes only when they all have. */
  private record Remains(Tensor result, WeakReference<?> trap, WeakReference<?> loader) {}

  @ParameterizedTest
  @ValueSource(strings = {"cpu", "ipu-sim", "reference"})
  void letsGoOfItsPlugins(String device) throws InterruptedException {
    Remains remains = runOnce(device);

    for (int round = 0; round < COLLECTIONS && !remains.trap.refersTo(null); round++) {
      Thread.sleep(10L * round); // The workers end in their own time.
      System.gc();
    }

    assertThat(remains.trap.get()).isNull();
    assertThat(remains.loader.get()).isNull();
    assertThat(remains.result.toFloatArray()).containsExactly(7, 10, 15, 22);
  }

  private static Remains runOnce(String device) {
    Trap trap = new Trap();
    var kernels = List.of(new TrappedKernels.OnCpu(trap), new TrappedKernels.OnTiles(trap));
    Benday benday = Benday.of(Suspects.with(Map.of("ops", TrappedOps.all(trap), "fast", kernels)));
    SessionOptions options = SessionOptions.defaults().withDevice(device).withThreads(2);
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    ClassLoader callers = new ClassLoader(usual) {};
    thread.setContextClassLoader(callers);
    try (InferenceSession session = benday.inference(Model.of(GraphText.parse(MODEL)), options)) {
      Tensor y = session.run(new float[] {1, 2, 3, 4}, 2, 2).first();
      return new Remains(y, new WeakReference<>(trap), new WeakReference<>(callers));
    } finally {
      thread.setContextClassLoader(usual);
    }
  }
}
