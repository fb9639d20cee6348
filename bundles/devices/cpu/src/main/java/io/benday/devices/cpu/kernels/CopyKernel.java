package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.loops.Strided;
import io.benday.internal.compiler.Placement;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** The copies between IPUs, and those into and out of a pipeline's rings. */
@Component(service = CpuKernel.class)
public final class CopyKernel extends BuiltInKernel {
  public CopyKernel() {
    super(Placement.IPU_COPY, Placement.STASH, Placement.RESTORE);
  }

  /** A stage sees one entry of a ring, so each output has all of its input's elements. */
  @Override
  public boolean accepts(Operands operands) {
    return IntStream.range(0, operands.outputCount())
        .allMatch(i -> operands.shape(i).size() == operands.node().output(i).shape().size());
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return true;
  }

  @Override
  public Routine prepare(Setup setup) {
    List<Strided> layouts =
        IntStream.range(0, setup.outputCount())
            .mapToObj(i -> new Strided(setup.layout(i)))
            .toList();
    return frame -> {
      for (int index = 0; index < layouts.size(); index++) {
        layouts.get(index).copy(frame, frame.input(index), frame.output(index));
      }
    };
  }
}
