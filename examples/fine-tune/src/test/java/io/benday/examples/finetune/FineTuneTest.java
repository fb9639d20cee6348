package io.benday.examples.finetune;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.examples.embeddings.MiniLm;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.onnx.Onnx;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FineTuneTest {
  @Test
  void trainsTheLastLayerAndTheHeadAlone(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("topics.onnx");
    FineTune example = new FineTune();
    Model untrained = ClassifierHead.addTo(MiniLm.readModel(), Topic.values().length);

    List<Double> losses = example.train(untrained, FineTune.MOSTLY_FROZEN, file);

    assertThat(losses.reversed()).isSorted();
    assertThat(losses.getLast()).isLessThan(losses.getFirst() / 2);
    assertThat(movedWeights(untrained, Onnx.read(file)))
        .contains("head.weight", "head.bias", "onnx::MatMul_950", "onnx::MatMul_962")
        .allMatch(name -> name.matches("head\\..*|encoder\\.layer\\.5\\..*|onnx::MatMul_9[56]."));
    assertThat(example.classify(file, Message.texts(Message.HELD_OUT)))
        .isEqualTo(Message.HELD_OUT.stream().map(Message::topic).toList());
  }

  private static List<String> movedWeights(Model before, Model after) {
    return before.graph().sources(Value.Kind.CONSTANT).stream()
        .map(Value::name)
        .filter(name -> !data(before, name).contentEquals(data(after, name)))
        .toList();
  }

  private static Tensor data(Model model, String name) {
    return model.graph().value(name).initializer().orElseThrow();
  }
}
