package io.benday.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
      assertThat(peer.distanceTo(session.run(Tensor.zeros(feed.get("x").type()))))
          .isCloseTo(1, within(1e-6));
    }
  }
}
