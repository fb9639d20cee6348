package io.benday.itests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.benday.session.LearningRateSchedule;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Expected weights are PyTorch's, in float64, after steps on batches of 4, 4 and 3 rows. Lamb's are
 * from its formula on PyTorch's gradients, and a dampened first step from a zero momentum buffer.
 */
@ParameterizedClass
@MethodSource(Fixtures.DEVICES)
class OptimizersMatchPyTorchTest {
  private static final int[] BATCH_ROWS = {4, 4, 3};

  @Parameter String device;

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void withAndWithoutAccumulation(Optimizer optimizer, String weights) {
    double[] expected =
        Arrays.stream(weights.strip().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
    assertThat(trained(optimizer, 1)).containsExactly(expected, within(5e-6));
    assertThat(trained(optimizer, 3)).containsExactly(expected, within(5e-6));
  }

  private double[] trained(Optimizer optimizer, int microBatches) {
    SessionOptions options = Fixtures.on(device).withAccumulation(microBatches);
    try (TrainingSession session =
        Fixtures.BENDAY.training(Fixtures.mlp(), Loss.crossEntropy("y"), optimizer, options)) {
      for (int step = 0; step < BATCH_ROWS.length; step++) {
        int rows = BATCH_ROWS[step];
        Tensor labels = Tensor.of(new long[] {0, 1, 0, 1}).rows(0, rows);
        session.step(Map.of("x", Fixtures.wave(10 + step, rows, 3), "y", labels));
      }
      return Fixtures.flat(session.weights());
    }
  }

  static Stream<Arguments> cases() {
    return Stream.of(
        Arguments.of(
            Optimizer.adamax(0.05).withWeightDecay(0.1),
            """
            0.291505 0.084208 0.388239 -0.133353 -0.048068 -0.113595 0.349687 -0.135202
            -0.007187 -0.375730 -0.111968 -0.277547 -0.259024 -0.196271
            """),
        Arguments.of(
            Optimizer.named("adamax"),
            """
            0.420769 0.213777 0.499190 -0.279796 0.033694 -0.235141 0.453680 -0.263347
            0.066937 -0.496338 -0.181072 -0.263322 -0.381560 -0.272184
            """),
        Arguments.of(
            Optimizer.named("adagrad"),
            """
            0.411353 0.204687 0.506622 -0.275117 0.030096 -0.237268 0.463530 -0.255194
            0.064329 -0.493731 -0.185029 -0.259365 -0.384676 -0.269068
            """),
        Arguments.of(
            Optimizer.adagrad(0.1)
                .withLearningRateDecay(0.3)
                .withWeightDecay(0.1)
                .withInitialAccumulator(0.02)
                .withEps(1e-3),
            """
            0.330548 0.168464 0.444840 -0.233277 -0.009472 -0.199867 0.419001 -0.220368
            0.057091 -0.426886 -0.169846 -0.217148 -0.297074 -0.271554
            """),
        Arguments.of(
            Optimizer.named("rmsprop"),
            """
            0.327914 0.133283 0.575785 -0.225261 -0.035562 -0.301084 0.545125 0.010990
            0.079303 -0.508705 -0.227848 -0.216546 -0.289024 -0.364720
            """),
        Arguments.of(
            Optimizer.rmsprop(0.01)
                .withAlpha(0.8)
                .withEps(1e-3)
                .withWeightDecay(0.1)
                .withMomentum(0.9)
                .withCentered(true),
            """
            0.289054 0.089837 0.406419 -0.160293 -0.026270 -0.113492 0.370169 -0.147472
            0.002762 -0.393650 -0.133471 -0.263871 -0.254712 -0.197398
            """),
        Arguments.of(
            Optimizer.named("adadelta"),
            """
            0.414071 0.207748 0.505041 -0.277002 0.035442 -0.232946 0.460072 -0.263445
            0.069048 -0.498450 -0.185285 -0.259109 -0.379491 -0.274253
            """),
        Arguments.of(
            Optimizer.adadelta(0.5).withRho(0.7).withEps(1e-2).withWeightDecay(0.1),
            """
            0.325341 0.171663 0.452682 -0.236941 0.010425 -0.200183 0.430466 -0.223957
            0.062331 -0.432761 -0.190722 -0.200095 -0.288389 -0.288256
            """),
        Arguments.of(
            Optimizer.named("adamw").withConstant(),
            """
            0.420229 0.213253 0.499537 -0.279248 0.035116 -0.233770 0.454391 -0.264175
            0.068569 -0.497958 -0.182156 -0.262225 -0.379889 -0.273835
            """),
        Arguments.of(
            Optimizer.lamb(0.05).withWeightDecay(0.1).withMaxWeightNorm(0.6),
            """
            0.402526 0.197403 0.508373 -0.269654 0.005220 -0.256623 0.469352 -0.249196
            0.047145 -0.473365 -0.176543 -0.264558 -0.392691 -0.256851
            """),
        Arguments.of(
            Optimizer.adamW(0.02)
                .withWeightDecay(0.5)
                .withWeightDecay(0, "b*")
                .withLearningRate(0.1, "?2"),
            """
            0.398164 0.196655 0.485829 -0.262117 -0.005172 -0.257377 0.462553 -0.213621
            0.041296 -0.409455 -0.103899 -0.277114 -0.342794 -0.310950
            """),
        Arguments.of(
            Optimizer.sgd(0.5).withClipNorm(0.2).withLossScale(1024),
            """
            0.386070 0.203127 0.520188 -0.276893 -0.002542 -0.235290 0.485764 -0.263184
            0.067756 -0.497157 -0.204205 -0.240188 -0.342506 -0.311238
            """),
        Arguments.of(
            Optimizer.sgd(0.5).withClipNorm(0.2).withClipNorm(0.03, "w1", "b1"),
            """
            0.404348 0.208373 0.511390 -0.277467 0.022551 -0.233387 0.466519 -0.264825
            0.069792 -0.499193 -0.208880 -0.235514 -0.336663 -0.317081
            """),
        Arguments.of(
            Optimizer.sgd(0.1)
                .withMomentum(0.9)
                .withWeightDecay(0.1)
                .withLossScale(8)
                .withConstant(),
            """
            0.386488 0.199437 0.477530 -0.263201 0.010112 -0.222087 0.437007 -0.249890
            0.062648 -0.468166 -0.172029 -0.247647 -0.351069 -0.266313
            """),
        Arguments.of(
            Optimizer.sgd(0.1).withMomentum(0.9).withNesterov(true).withVelocityScaling(16),
            """
            0.402024 0.209167 0.509899 -0.278358 0.007965 -0.235037 0.469957 -0.264225
            0.066736 -0.496137 -0.189427 -0.254967 -0.362814 -0.290930
            """),
        Arguments.of(
            Optimizer.sgd(0.1).withMomentum(0.9).withDampening(0.5).withDampenedFirstStep(true),
            """
            0.415255 0.212590 0.502326 -0.278910 0.024459 -0.233512 0.458444 -0.264825
            0.068436 -0.497838 -0.182634 -0.261760 -0.375671 -0.278073
            """),
        Arguments.of(
            Optimizer.sgd(0.1).withMomentum(0).withDampening(0.5),
            """
            0.411727 0.211841 0.504305 -0.278755 0.030822 -0.232450 0.462585 -0.264593
            0.070117 -0.499518 -0.189990 -0.254404 -0.369082 -0.284662
            """),
        Arguments.of(
            Optimizer.sgd(0.5).withSchedule(LearningRateSchedule.step(2, 0.1)),
            """
            0.406486 0.208760 0.509816 -0.277631 -0.019648 -0.240113 0.460396 -0.265639
            0.060333 -0.489735 -0.169430 -0.274964 -0.383516 -0.270228
            """),
        Arguments.of(
            Optimizer.adamW(0.05)
                .withWeightDecay(0.5)
                .withSchedule(LearningRateSchedule.exponential(0.5)),
            """
            0.424020 0.226064 0.449186 -0.292932 -0.036260 -0.290213 0.410052 -0.175496
            0.005304 -0.416153 -0.125719 -0.299475 -0.393417 -0.232082
            """),
        Arguments.of(
            Optimizer.sgd(0.5).withSchedule(LearningRateSchedule.linear(4)),
            """
            0.396098 0.206083 0.513382 -0.277647 -0.006385 -0.236462 0.475891 -0.263695
            0.065774 -0.495176 -0.190122 -0.254272 -0.355751 -0.297993
            """),
        Arguments.of(
            Optimizer.sgd(0.5).withSchedule(LearningRateSchedule.cosine(3)),
            """
            0.404382 0.208424 0.509183 -0.277951 -0.013326 -0.238466 0.465617 -0.264709
            0.062865 -0.492267 -0.176095 -0.268298 -0.372250 -0.281494
            """),
        Arguments.of(
            Optimizer.sgd(0.5).withSchedule(LearningRateSchedule.constant().withWarmUp(3)),
            """
            0.379717 0.204941 0.522670 -0.277501 0.042185 -0.229371 0.495232 -0.262902
            0.076455 -0.505857 -0.233163 -0.211231 -0.323010 -0.330734
            """));
  }
}
