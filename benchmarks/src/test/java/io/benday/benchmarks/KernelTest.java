package io.benday.benchmarks;

import io.benday.session.InferenceSession;
import java.util.Map;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import io.benday.tensor.Tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import org.junit.jupiter.params.provider.EnumSource;
class KernelTest {
  @ParameterizedTest
  @EnumSource(Kernel.class)
  void givesOnnxRuntimesAnswer(Kernel kernel, @TempDir Path folder) {
    Model model = kernel.model();
    Path file = folder.resolve("model.onnx");
    Onnx.write(model, file);
    Map<String, Tensor> feed = Map.of("x", Kernel.noise(model.graph().value("x")));

    try (InferenceSession session = InferenceSession.open(file);
        OnnxRuntimePeer peer = new OnnxRuntimePeer(file, feed, 1)) {
      assertThat(peer.distanceTo(session.run(feed))).isLessThan(1e-4);
      assertThat(peer.distanceTo(session.run(Tensor.zeros(feed.get("x").type())))).isCloseTo(1, within(1e-6));
    }
  }
}
