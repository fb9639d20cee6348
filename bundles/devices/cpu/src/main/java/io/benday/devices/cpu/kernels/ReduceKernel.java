package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Frame;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Sums and means over any axes: one pass for each run of neighbouring reduced axes. */
@Component(service = CpuKernel.class)
public final class ReduceKernel extends BuiltInKernel {
  /** Sums the middle axis of {@code [outer, length, inner]}, and multiplies by a factor. */
  private record Pass(int outer, int length, int inner, float factor) {}

  /** Sums this many terms apart from the running total, which keeps rounding error small. */
  private static final int GROUP = 1024;

  /** The columns that one task sums: 2 KiB of each row. */
  private static final int STRIP = 512;

  public ReduceKernel() {
    super(OpId.onnx("ReduceSum"), OpId.onnx("ReduceMean"), OpId.onnx("GlobalAveragePool"));
  }

  @Override
  public boolean accepts(Operands operands) {
    return !operands.has(1) || operands.findKnown(1).isPresent();
  }

  @Override
  public Routine prepare(Setup setup) {
    List<Pass> passes = passes(setup);
    int half = passes.size() > 1 ? passes.getFirst().outer * passes.getFirst().inner : 0;
    setup.reserveScratch(2L * half);
    setup.reserveTaskScratch(STRIP);
    return frame -> {
      Span source = frame.input(0);
      for (int index = 0; index < passes.size(); index++) {
        Span target =
            index == passes.size() - 1 ? frame.output(0) : frame.scratch().plus(index % 2 * half);
        run(frame, passes.get(index), source, target);
        source = target;
      }
    };
  }

  private static List<Pass> passes(Operands operands) {
    Shape x = operands.shape(0);
    boolean[] reduced = CpuOps.reducedAxes(operands);
    boolean mean = !operands.node().is("ReduceSum");
    List<Pass> passes = new ArrayList<>();
    int inner = 1;
    for (int end = x.rank(); end > 0; ) {
      int start = end - 1;
      while (start > 0 && reduced[start - 1] == reduced[end - 1]) {
        start--;
      }
      int length = (int) x.size(start, end);
      if (reduced[start] && length > 1) {
        passes.add(new Pass((int) x.size(0, start), length, inner, mean ? 1f / length : 1));
      } else {
        inner *= length;
      }
      end = start;
    }
    return passes.isEmpty() ? List.of(new Pass(1, 1, inner, 1)) : passes;
  }

  private static void run(Frame frame, Pass pass, Span x, Span y) {
    int strips = Math.ceilDiv(pass.inner, STRIP);
    Chunks.run(
        frame,
        pass.outer * strips,
        (long) pass.length * Math.min(pass.inner, STRIP),
        (from, to, scratch) -> {
          for (int item = from; item < to; item++) {
            int column = item % strips * STRIP;
            int xAt = x.offset() + item / strips * pass.length * pass.inner + column;
            int yAt = y.offset() + item / strips * pass.inner + column;
            if (pass.inner == 1) {
              y.array()[yAt] = sumRun(x.array(), xAt, pass.length) * pass.factor;
            } else {
              sumRows(
                  pass,
                  x.array(),
                  xAt,
                  y.array(),
                  yAt,
                  Math.min(STRIP, pass.inner - column),
                  scratch);
            }
          }
        });
  }

  private static float sumRun(float[] x, int at, int length) {
    double sum = 0;
    for (int done = 0; done < length; done += GROUP) {
      sum += Simd.ROWS.sum(x, at + done, Math.min(GROUP, length - done));
    }
    return (float) sum;
  }

  private static void sumRows(
      Pass pass, float[] x, int xAt, float[] y, int yAt, int width, float[] group) {
    Arrays.fill(y, yAt, yAt + width, 0);
    for (int first = 0; first < pass.length; first += GROUP) {
      Arrays.fill(group, 0, width, 0);
      for (int row = first; row < Math.min(pass.length, first + GROUP); row++) {
        Simd.MAPS.map(Primitive.ADD, group, 0, x, xAt + row * pass.inner, group, 0, width);
      }
      Simd.MAPS.map(Primitive.ADD, y, yAt, group, 0, y, yAt, width);
    }
    Simd.MAPS.scale(y, yAt, pass.factor, y, yAt, width);
  }
}
