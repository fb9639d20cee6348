package io.benday.itests.gradients;

final class ControlSamples extends Samples {
  ControlSamples() {
    noGradient("it folds into one of its branches before it is differentiated", "If");
  }
}
