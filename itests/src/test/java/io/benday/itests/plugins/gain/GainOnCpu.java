package io.benday.itests.plugins.gain;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.ir.OpId;
import java.util.Set;

/** Runs on the device's pooled threads, which must not keep it alive. */
public final class GainOnCpu implements CpuKernel {
  @Override
  public Set<OpId> ops() {
    return Set.of(Gain.ID);
  }

  @Override
  public Routine prepare(Setup setup) {
    int size = (int) setup.shape(0).size();
    return frame -> {
      Span x = frame.input(0);
      Span y = frame.output(0);
      frame.parallel(
          size, (at, _) -> y.array()[y.offset() + at] = x.array()[x.offset() + at] * Gain.FACTOR);
    };
  }
}
