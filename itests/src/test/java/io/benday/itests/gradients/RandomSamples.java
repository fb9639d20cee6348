package io.benday.itests.gradients;

import io.benday.testkit.OpCheck;

final class RandomSamples extends Samples {
  RandomSamples() {
    // One that drops is element-wise ops by the time it is differentiated: see RandomnessTest.
    add(OpCheck.of("Dropout").outputs(2).on(spread(2, 3)));
    noGradient(
        NO_FLOAT_OPERAND,
        "RandomUniform",
        "RandomUniformLike",
        "RandomNormal",
        "RandomNormalLike",
        "io.benday::UniformNoise");
    noGradient(NO_FLOAT_RESULT, "Multinomial", "io.benday::PickClasses");
    noGradient("its draws are 0 or 1, and have no slope", "Bernoulli");
  }
}
