package com.example.starrelu;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Runs StarRelu on all of the cpu device's threads, in a loop that the JIT vectorises. */
@Component(service = CpuKernel.class)
public final class StarReluOnCpu implements CpuKernel {
  /** The floats of one task: 32 KiB, which stay in the cache between the copy and the loop. */
  private static final int BLOCK = 8192;

  @Override
  public Set<OpId> ops() {
    return Set.of(StarRelu.ID);
  }

  @Override
  public boolean mayOverwrite(Operands operands, int input, int output) {
    return input == StarRelu.X;
  }

  @Override
  public Routine prepare(Setup setup) {
    int size = Math.toIntExact(setup.outputShape(0).size());
    return frame -> {
      Span x = frame.input(StarRelu.X);
      Span y = frame.output(0);
      float scale = first(frame.input(StarRelu.SCALE));
      float bias = first(frame.input(StarRelu.BIAS));
      frame.parallel(
          Math.ceilDiv(size, BLOCK),
          (task, _) -> {
            int start = task * BLOCK;
            block(x.plus(start), y.plus(start), Math.min(BLOCK, size - start), scale, bias);
          });
    };
  }

  /** Copies, then works in place: the JIT does not vectorise a loop whose arrays may overlap. */
  private static void block(Span x, Span y, int count, float scale, float bias) {
    float[] data = y.array();
    System.arraycopy(x.array(), x.offset(), data, y.offset(), count);
    for (int index = y.offset(), end = index + count; index < end; index++) {
      float relu = Math.max(data[index], 0);
      data[index] = scale * (relu * relu) + bias;
    }
  }

  private static float first(Span span) {
    return span.array()[span.offset()];
  }
}
