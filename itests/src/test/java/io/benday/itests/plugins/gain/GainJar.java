package io.benday.itests.plugins.gain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.cpu.CpuKernel;
import io.benday.itests.BundleJar;
import io.benday.op.OpDefinition;

/** Packs the versions of the bundle that provides {@link Gain}. */
public final class GainJar {
  public static final String NAME = "com.example.gain";

  private GainJar() {}

  public static byte[] ofVersion(int major) {
    return new BundleJar(NAME, major + ".0.0")
        .importing("io.benday.ir", "io.benday.op", "io.benday.tensor", "io.benday.cpu")
        .withComponent(Gain.class, OpDefinition.class)
        .withComponent(GainOnCpu.class, CpuKernel.class)
        .withFile("factor.txt", Integer.toString(major).getBytes(UTF_8))
        .toBytes();
  }
}
