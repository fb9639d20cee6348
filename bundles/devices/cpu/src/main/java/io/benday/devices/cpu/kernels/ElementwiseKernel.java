package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.formula.Blocks;
import io.benday.devices.cpu.formula.Formula;
import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Element-wise ops, alone or fused, with any broadcasting and on any strided operands. */
@Component(service = CpuKernel.class)
public final class ElementwiseKernel extends BuiltInKernel {
  public ElementwiseKernel() {
    super(
        Stream.concat(Stream.of(CpuOps.ELEMENTWISE), Spellings.ops().stream())
            .toArray(OpId[]::new));
  }

  @Override
  public boolean accepts(Operands operands) {
    return operands.node().is(CpuOps.ELEMENTWISE) || Spellings.covers(operands.node());
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return true;
  }

  @Override
  public boolean mayOverwrite(Operands operands, int input, int output) {
    return Formula.of(operands.node()).hasFinishedWith(input, output);
  }

  @Override
  public Routine prepare(Setup setup) {
    Blocks blocks = Blocks.intoOutputs(Formula.of(setup.node()), setup);
    int size = (int) setup.outputShape(0).size();
    return frame -> {
      Function<float[], Blocks.Cursor> cursors = blocks.open(frame);
      Chunks.run(
          frame,
          Math.ceilDiv(size, blocks.size()),
          blocks.size(),
          (from, to, scratch) -> {
            Blocks.Cursor cursor = cursors.apply(scratch);
            for (int block = from; block < to; block++) {
              int start = block * blocks.size();
              cursor.compute(start, Math.min(blocks.size(), size - start));
            }
          });
    };
  }
}
