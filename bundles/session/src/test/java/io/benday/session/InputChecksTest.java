package io.benday.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InputChecksTest {
  private final Benday benday = Toys.runtime(new Toys.ToyDevice());
  private final InferenceSession session = benday.inference(Toys.model(Toys.DOUBLER));

  private void assertRefused(Map<String, Tensor> inputs, String... fragments) {
    assertThatThrownBy(() -> session.run(inputs))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll(fragments)
        .hasMessageContaining("float32[batch,2]");
  }

  @Test
  void saysWhatWasGivenAndWhatTheModelTakes() {
    assertRefused(Map.of(), "input 'x' is missing");
    assertRefused(Map.of("x", Toys.rows(1), "z", Toys.rows(1)), "no input named 'z'");
    assertRefused(Map.of("x", Tensor.of(new long[2], 1, 2)), "'x' is int64[1,2]", "convert");
    assertRefused(Map.of("x", Tensor.of(new float[2])), "'x' is float32[2]", "needs rank 2");
    assertRefused(Map.of("x", Tensor.of(new float[3], 1, 3)), "dimension 1 is fixed at 2");
  }

  @Test
  void saysWhenTheBatchSizeIsFixed() {
    Model fixed = Toys.model(Toys.DOUBLER.replace("batch", "8"));
    assertThatThrownBy(() -> benday.inference(fixed).run(Toys.rows(3)))
        .hasMessageContainingAll("fixed at 8", "another batch size");
  }

  @Test
  void aLabelIsNoConstraint() {
    Model model = Toys.model(Toys.DOUBLER.replace("batch,2", "n,n"));
    assertThat(benday.inference(model).run(Toys.rows(3)).first().shape()).isEqualTo(Shape.of(3, 2));
  }

  @Test
  void flatDataTakesTheDeclaredShape() {
    Outputs outputs = session.run(new float[] {1, 2, 3, 4});
    assertThat(outputs.tensor("y").shape()).isEqualTo(Shape.of(2, 2));
    assertThat(outputs.floats("y")).containsExactly(2, 4, 6, 8);
    assertThatThrownBy(() -> session.run(new float[3]))
        .hasMessageContaining("3 values do not fill");
    assertThatThrownBy(() -> outputs.tensor("z")).hasMessageContaining("the outputs are y");
  }

  @Test
  void preparingNeedsWholeShapes() {
    assertThat(session.prepare(Map.of("x", Shape.of(5, 2))).peakBytes()).isEqualTo(40);
    assertThatThrownBy(() -> session.prepare(Map.of())).hasMessageContaining("open dimensions");
  }
}
