package io.benday.itests.gradients;

final class PipelineSamples extends Samples {
  PipelineSamples() {
    noGradient(
        "the compiler adds it after differentiation",
        "ai.graphcore::IpuCopy",
        "ai.graphcore::Stash",
        "ai.graphcore::Restore");
  }
}
