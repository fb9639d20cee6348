package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.loops.Strided;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Concat, which reads strided operands where they lie. */
@Component(service = CpuKernel.class)
public final class ConcatKernel extends BuiltInKernel {
  public ConcatKernel() {
    super(OpId.onnx("Concat"));
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return true;
  }

  @Override
  public Routine prepare(Setup setup) {
    Shape result = setup.outputShape(0);
    int rows = (int) result.size(0, result.axis(setup.attributes().getInt("axis")));
    int rowWidth = (int) (result.size() / rows);
    int[] widths =
        IntStream.range(0, setup.inputCount())
            .map(i -> (int) (setup.shape(i).size() / rows))
            .toArray();
    List<Strided> layouts =
        IntStream.range(0, widths.length).mapToObj(i -> new Strided(setup.layout(i))).toList();
    return frame -> {
      Span[] parts = new Span[widths.length];
      Arrays.setAll(parts, frame::input);
      Span y = frame.output(0);
      Chunks.run(
          frame,
          rows,
          rowWidth,
          (from, to, _) -> {
            for (int i = 0, column = 0; i < parts.length; column += widths[i++]) {
              Strided layout = layouts.get(i);
              int at = y.offset() + from * rowWidth + column;
              int width = widths[i];
              if (layout.isRun(from * width, (to - from) * width)) {
                int first = parts[i].offset() + layout.offsetOf(from * width);
                Simd.COPIES.runs(
                    parts[i].array(), first, width, y.array(), at, rowWidth, to - from, width);
                continue;
              }
              for (int row = from; row < to; row++, at += rowWidth) {
                layout.gather(parts[i], row * width, width, y.array(), at);
              }
            }
          });
    };
  }
}
