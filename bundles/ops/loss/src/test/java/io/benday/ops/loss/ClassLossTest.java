package io.benday.ops.loss;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class ClassLossTest {
  private static final OpCheck NLL = OpCheck.of("NegativeLogLikelihoodLoss");
  private static final OpCheck CROSS_ENTROPY = OpCheck.of("SoftmaxCrossEntropyLoss");
  private static final Tensor LOG_PROBABILITIES =
      Tensor.of(new float[] {-1, -2, -3, -4, -5, -6}, 3, 2);

  @Test
  void reducesAsAsked() {
    OpCheck loss = NLL.on(LOG_PROBABILITIES, Tensor.of(new int[] {1, 1, 1}));
    loss.gives(Tensor.scalar(DataType.FLOAT32, 4));
    loss.with("reduction", "sum").gives(Tensor.scalar(DataType.FLOAT32, 12));
    loss.with("reduction", "none").gives(Tensor.of(new float[] {2, 4, 6}));
  }

  @Test
  void theMeanDividesByTheWeightsThatCount() {
    OpCheck loss =
        NLL.with("ignore_index", -100)
            .on(
                LOG_PROBABILITIES,
                Tensor.of(new long[] {0, -100, 1}),
                Tensor.of(new float[] {3, 1}));
    loss.gives(Tensor.scalar(DataType.FLOAT32, 2.25));
    loss.with("reduction", "none").gives(Tensor.of(new float[] {3, 0, 6}));
  }

  @Test
  void classesLieOnAxisOne() {
    NLL.with("reduction", "none")
        .on(
            Tensor.of(new float[] {-1, -2, -3, -4, -5, -6}, 1, 2, 3),
            Tensor.of(new long[] {1, 0, 1}, 1, 3))
        .gives(Tensor.of(new float[] {4, 2, 6}, 1, 3));
  }

  @Test
  void crossEntropyGivesTheLogProbabilitiesToo() {
    float log2 = (float) Math.log(2);
    CROSS_ENTROPY
        .on(Tensor.of(new float[] {7, 7}, 1, 2), Tensor.of(new long[] {1}))
        .gives(Tensor.scalar(DataType.FLOAT32, log2), Tensor.of(new float[] {-log2, -log2}, 1, 2));
  }

  @Test
  void crossEntropyIsFiniteForAConfidentMistake() {
    CROSS_ENTROPY
        .on(Tensor.of(new float[] {10000, -10000}, 1, 2), Tensor.of(new long[] {1}))
        .gives(Tensor.scalar(DataType.FLOAT32, 20000));
  }

  @Test
  void aLabelOutOfRangeIsTheCallersFault() {
    assertThatThrownBy(
            CROSS_ENTROPY.on(LOG_PROBABILITIES, Tensor.of(new long[] {0, 2, 1}))::results)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContainingAll("label 2 at position 1", "0 to 1");
    NLL.on(LOG_PROBABILITIES, Tensor.of(new long[] {0, -1, 1})).isRejected("label -1");
  }

  @Test
  void keepsWhatIsKnown() {
    CROSS_ENTROPY.onTypes("float32[*]", "int64[*]").infers("float32[]");
    CROSS_ENTROPY
        .with("reduction", "none")
        .onTypes("float32[?,10,5]", "int64[?,?]")
        .infers("float32[?,5]", "float32[?,10,5]");
  }

  @Test
  void rejectsMisfits() {
    NLL.on(LOG_PROBABILITIES, Tensor.of(new long[] {0, 0, 0}, 3, 1))
        .isRejected("labels must have shape [3]");
    NLL.on(LOG_PROBABILITIES, Tensor.of(new float[] {0, 0, 0})).isRejected("integer");
    NLL.on(LOG_PROBABILITIES, Tensor.of(new long[] {0, 0, 0}), Tensor.of(new float[] {1}))
        .isRejected("weights must have shape [2]");
    NLL.with("reduction", "max")
        .on(LOG_PROBABILITIES, Tensor.of(new long[] {0, 0, 0}))
        .isRejected("but is max");
  }
}
