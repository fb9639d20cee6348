package io.benday.ops.ml;

import static io.benday.ops.ml.Ml.floats;
import static io.benday.ops.ml.Ml.ints;
import static io.benday.ops.ml.Ml.longs;
import static io.benday.ops.ml.Ml.op;
import static io.benday.ops.ml.Ml.rows;
import static io.benday.ops.ml.Ml.strings;
import static io.benday.ops.ml.Ml.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.ir.OpId;
import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class LinearModelsTest {
  /** A vector at 0, 1 and 2 for the classes 4, 5 and 6, which divide the line at 0.5 and 1.5. */
  private static final OpCheck SVC =
      op("SVMClassifier")
          .with("classlabels_ints", ints(4, 5, 6))
          .with("vectors_per_class", ints(1, 1, 1))
          .with("support_vectors", floats(0, 1, 2))
          .with("coefficients", floats(2, -2, -0.5f, 0.5f, 2, -2))
          .with("rho", floats(1, 1, 3));

  @Test
  void regressesEachTarget() {
    OpCheck model =
        op("LinearRegressor")
            .with("targets", 2)
            .with("coefficients", floats(1, 2, 3, 4))
            .with("intercepts", floats(10, 20));
    model.on(Tensor.of(new long[] {1, -1}, 1, 2)).gives(rows(2, 9, 19));
    model.on(rows(3, 1, 2, 3)).isRejected("takes 2 features, but its input has 3");
  }

  @Test
  void transformsScores() {
    OpCheck model = op("LinearRegressor").with("targets", 3).with("coefficients", floats(0, 1, 1));
    model.with("post_transform", "SOFTMAX_ZERO").on(rows(1, 500)).gives(rows(3, 0, 0.5f, 0.5f));
    float[] probits =
        model
            .with("post_transform", "PROBIT")
            .on(rows(1, 0.975f))
            .results()
            .getFirst()
            .toFloatArray();
    assertThat(probits[1]).isBetween(1.955f, 1.965f);
  }

  @Test
  void classifiesByOneSumOrByOneForEachClass() {
    OpCheck model =
        op("LinearClassifier").with("classlabels_strings", strings("a", "b")).on(rows(1, 2, -1));
    model.with("coefficients", floats(3)).gives(text("b", "a"), rows(2, -6, 6, 3, -3));
    model.with("coefficients", floats(3, 1)).gives(text("a", "b"), rows(2, 6, 2, -3, -1));
  }

  @Test
  void pairsOfClassesVote() {
    SVC.on(rows(1, 0, 1.25f, 2))
        .gives(longs(4, 5, 6), rows(3, 1, 1, 3, -1.5f, -0.25f, 0.5f, -3, -1, -1));
    SVC.with("vectors_per_class", ints(1, 1, -1)).on(rows(1, 0)).isRejected("holds -1");
  }

  @Test
  void couplingRecoversTheProbabilitiesBehindConsistentPairs() {
    double[] truth = {0.5, 0.3, 0.2};
    double[][] beats = new double[3][3];
    for (int own = 0; own < 3; own++) {
      for (int rival = 0; rival < 3; rival++) {
        beats[own][rival] = own == rival ? 0 : truth[own] / (truth[own] + truth[rival]);
      }
    }
    assertThat(PairwiseCoupling.probabilities(beats)).containsExactly(truth, within(0.005));
  }

  @Test
  void appliesEachKernel() {
    OpCheck model =
        op("SVMRegressor")
            .with("n_supports", 1)
            .with("support_vectors", floats(1, 2))
            .with("coefficients", floats(2))
            .with("rho", floats(-1))
            .with("kernel_params", floats(0.5f, 1, 2))
            .on(rows(2, 2, 1));
    model.gives(rows(1, 7));
    model.with("kernel_type", "POLY").gives(rows(1, 17));
    model.with("kernel_type", "SIGMOID").gives(rows(1, (float) (2 * Math.tanh(3) - 1)));
    model.with("kernel_type", "RBF").gives(rows(1, (float) (2 / Math.E - 1)));
    model.with("kernel_type", "RBF").with("one_class", true).gives(rows(1, -1));
  }

  @Test
  void measuresDistances() {
    OpCheck distances =
        OpCheck.of(new OpId("com.microsoft", "CDist", 1)).on(rows(2, 0, 0), rows(2, 3, 4, 0, 1));
    distances.gives(rows(2, 25, 1));
    distances.with("metric", "euclidean").gives(rows(2, 5, 1));
  }
}
