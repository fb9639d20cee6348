package io.benday.itests.gradients;

import io.benday.ir.OpId;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

/** The optimizer ops are spelled in those of other bundles. Results follow from ONNX's formulas. */
class TrainingOpsTest {
  private static final Tensor RATE = Tensor.scalar(DataType.FLOAT32, 0.5);
  private static final Tensor FIRST = Tensor.scalar(DataType.INT64, 0);
  private static final Tensor SECOND = Tensor.scalar(DataType.INT64, 1);

  @Test
  void momentumDampsTheGradientOnlyAfterTheFirstStep() {
    OpCheck momentum =
        op("Momentum").with("alpha", 0.5f).with("beta", 0.25f).with("mode", "standard");
    momentum.on(RATE, FIRST, of(10), of(4), of(2)).gives(of(7.5), of(5));
    momentum.on(RATE, SECOND, of(10), of(4), of(2)).gives(of(9), of(2));
    momentum.with("mode", "nesterov").on(RATE, SECOND, of(10), of(4), of(2)).gives(of(7.5), of(2));
  }

  @Test
  void adagradUpdatesEachOfSeveralWeights() {
    op("Adagrad")
        .with("decay_factor", 1f)
        .with("epsilon", 0f)
        .on(RATE, SECOND, of(1), of(2), of(3), of(-1), of(16), of(3))
        .gives(of(0.85), of(2.125), of(25), of(4));
  }

  @Test
  void adamCorrectsItsBiasOnlyAfterTheFirstStep() {
    OpCheck adam = op("Adam").with("alpha", 0.75f).with("beta", 0.75f).with("epsilon", 0f);
    adam.on(RATE, FIRST, of(1), of(4), of(0), of(0)).gives(of(0.75), of(1), of(4));
    adam.on(RATE, SECOND, of(1), of(4), of(0), of(0)).gives(of(0.5), of(1), of(4));
  }

  @Test
  void refusesAWeightWithoutItsState() {
    op("Adam").on(RATE, FIRST, of(1), of(4), of(0)).isRejected("4 inputs for each weight");
  }

  private static OpCheck op(String type) {
    return OpCheck.of(new OpId("ai.onnx.preview.training", type, 1));
  }

  private static Tensor of(double value) {
    return Tensor.of(new double[] {value});
  }
}
