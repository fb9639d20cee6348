package io.benday.cli.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.cli.train.Curve.Point;
import io.benday.cli.train.Progress.Epoch;
import org.junit.jupiter.api.Test;

class ProgressTest {
  @Test
  void readsWhatCheckpointsOfVersion1Hold() {
    Progress progress =
        Progress.parse(
            """
            {"epochs": [{"number": 1, "loss": 2.0, "validationLoss": NaN, "seconds": 0.5}],
             "curve": {"points": [{"step": 4, "steps": 4, "loss": 2.0, "learningRate": 0.1}],
                       "stepsPerPoint": 4},
             "batches": 1, "lossSum": 6.0, "lossWeight": 4, "seconds": 0.25}
            """);

    assertThat(progress.position()).isEqualTo("after batch 1 of epoch 2");
    assertThat(progress.curve().points()).containsExactly(new Point(4, 4, 2, 0.1));
    assertThat(progress.curve().stepsPerPoint()).isEqualTo(4);
    progress.endEpoch(1.0, 0.75);
    assertThat(Progress.parse(progress.toJson()).epochs())
        .containsExactly(
            new Epoch(1, 2, Double.NaN, null, 0.5), new Epoch(2, 1.5, 1.0, 0.75, 0.25));
  }

  @Test
  void aLongCurveIsAveragedIntoFewPoints() {
    Curve curve = new Curve();
    for (int step = 1; step <= 5001; step++) {
      curve.add(step, 0.5);
    }

    assertThat(curve.steps()).isEqualTo(5001);
    assertThat(curve.points()).hasSize(626);
    assertThat(curve.points().getFirst().loss()).isCloseTo((1 + 8) / 2.0, within(1e-9));
    assertThat(curve.points().getLast()).isEqualTo(new Point(5001, 1, 5001, 0.5));
  }
}
