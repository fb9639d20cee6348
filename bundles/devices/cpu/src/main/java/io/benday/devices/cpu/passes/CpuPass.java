package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.CpuDevice;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.Set;

/** A pass that runs only for the cpu device. It is switched on and off by name, as a pattern is. */
abstract class CpuPass implements Transform, CpuOps.Specialist {
  private final Set<String> follows;

  CpuPass(String... follows) {
    this.follows = Set.of(follows);
  }

  abstract void rewrite(Editor editor);

  @Override
  public final String name() {
    return getClass().getSimpleName();
  }

  @Override
  public final Set<Phase> phases() {
    return Set.of(Phase.DEVICE);
  }

  @Override
  public final Set<String> follows() {
    return follows;
  }

  @Override
  public final void apply(Compilation compilation) {
    if (compilation.deviceName().equals(CpuDevice.NAME)
        && compilation.patterns().isEnabled(name(), PatternLevel.DEFAULT)) {
      rewrite(new Editor(compilation, this));
    }
  }
}
