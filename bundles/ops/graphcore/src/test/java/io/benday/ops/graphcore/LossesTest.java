package io.benday.ops.graphcore;

import static io.benday.ops.graphcore.Data.floats;
import static io.benday.ops.graphcore.Data.graphcore;
import static io.benday.ops.graphcore.Data.scalar;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import java.util.List;
import org.junit.jupiter.api.Test;

class LossesTest {
  private static final Tensor PROBABILITIES =
      Tensor.of(new float[] {0.5f, 0.5f, 0.25f, 0.75f, 0.125f, 0.875f}, 3, 2);
  private static final double LN2 = Math.log(2);

  @Test
  void l1ScalesAbsoluteValues() {
    OpCheck l1 = graphcore("L1").with("lambda", 0.5f).on(floats(-2, 6));
    l1.gives(scalar(2)).hasCorrectGradient();
    l1.with("reduction", "Sum").gives(scalar(4));
    l1.with("reduction", "None").gives(floats(1, 3));
    l1.with("reduction", "Max").isRejected("None, Sum or Mean");
  }

  @Test
  void identityLossOnlyReduces() {
    OpCheck loss = graphcore("IdentityLoss").on(floats(-2, 6));
    loss.with("reduction", "Mean").gives(scalar(2));
    loss.with("reduction", "Sum").gives(scalar(4));
    loss.with("reduction", "None").gives(floats(-2, 6));
  }

  @Test
  void nllTakesSignedAndUnsignedLabels() {
    for (DataType type : List.of(DataType.INT32, DataType.UINT32)) {
      OpCheck nll = graphcore("Nll").on(PROBABILITIES, Tensor.of(new int[] {1, 0, 0}).cast(type));
      nll.gives(scalar(2 * LN2)).hasCorrectGradient();
      nll.with("reduction", "Sum").gives(scalar(6 * LN2));
    }
  }

  @Test
  void ignoredSamplesDoNotCountTowardsTheMean() {
    for (DataType type : List.of(DataType.INT32, DataType.UINT32)) {
      graphcore("Nll")
          .with("ignoreIndex", -1)
          .on(PROBABILITIES, Tensor.of(new int[] {-1, 0, 0}).cast(type))
          .gives(scalar(2.5 * LN2));
    }
  }

  @Test
  void classesLieAlongTheLastAxis() {
    graphcore("Nll")
        .with("inputIsLogProbability", true)
        .with("reduction", "None")
        .on(
            Tensor.of(new float[] {-1, -2, -3, -4, -5, -6}, 1, 2, 3),
            Tensor.of(new int[] {2, 0}, 1, 2))
        .gives(Tensor.of(new float[] {3, 4}, 1, 2));
  }

  @Test
  void aProbabilityOfZeroSpoilsNoGradient() {
    graphcore("Nll")
        .on(Tensor.of(new float[] {0, 1}, 1, 2), Tensor.of(new int[] {1}))
        .gives(scalar(0))
        .hasCorrectGradient();
  }

  @Test
  void nllRefusesLabelsThatDoNotFit() {
    graphcore("Nll").on(PROBABILITIES, Tensor.of(new int[] {0, 2, 0})).isRejected("label 2");
    graphcore("Nll")
        .on(PROBABILITIES, Tensor.of(new int[] {0, 1}))
        .isRejected("a label for each row");
  }
}
