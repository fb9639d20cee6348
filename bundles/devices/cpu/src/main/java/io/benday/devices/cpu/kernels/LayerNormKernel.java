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
import io.benday.tensor.Shape;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** LayerNormalization whose scale and bias are the same for every row. */
@Component(service = CpuKernel.class)
public final class LayerNormKernel extends BuiltInKernel {
  public LayerNormKernel() {
    super(OpId.onnx("LayerNormalization"));
  }

  @Override
  public boolean accepts(Operands operands) {
    Shape row = row(operands);
    return IntStream.of(1, 2)
        .filter(operands::has)
        .mapToObj(operands::shape)
        .allMatch(shape -> shape.broadcast(row).size() == row.size());
  }

  @Override
  public Routine prepare(Setup setup) {
    int width = (int) row(setup).size();
    int rows = (int) (setup.shape(0).size() / width);
    float epsilon = setup.attributes().getFloat("epsilon", 1e-5f);
    boolean hasBias = setup.has(2);
    int outputs = setup.outputCount();
    Strided gains = new Strided(Strided.broadcast(setup.layout(1), row(setup)));
    Strided biases = new Strided(Strided.broadcast(setup.layout(hasBias ? 2 : 1), row(setup)));
    setup.reserveScratch(2L * width);
    return frame -> {
      Span x = frame.input(0);
      Span gain = frame.scratch();
      Span bias = gain.plus(width);
      gains.copy(frame, frame.input(1), gain);
      if (hasBias) {
        biases.copy(frame, frame.input(2), bias);
      } else {
        Simd.COPIES.clear(bias.array(), bias.offset(), 0, 1, width);
      }
      Span y = frame.output(0);
      Span means = outputs > 1 ? frame.output(1) : null;
      Span factors = outputs > 2 ? frame.output(2) : null;
      Chunks.run(
          frame,
          rows,
          2L * width,
          (from, to, _) -> {
            for (int row = from; row < to; row++) {
              int xAt = x.offset() + row * width;
              int yAt = y.offset() + row * width;
              float mean = Simd.ROWS.sum(x.array(), xAt, width) / width;
              float variance = Simd.ROWS.squaredDistance(x.array(), xAt, mean, width) / width;
              float factor = (float) (1 / Math.sqrt(variance + epsilon));
              Simd.ROWS.normalise(x.array(), xAt, mean, factor, gain, y.array(), yAt, width);
              keep(means, row, mean);
              keep(factors, row, factor);
            }
          });
    };
  }

  private static void keep(@Nullable Span statistics, int row, float value) {
    if (statistics != null) {
      statistics.array()[statistics.offset() + row] = value;
    }
  }

  private static Shape row(Operands operands) {
    Shape x = operands.shape(0);
    return x.slice(x.axis(operands.attributes().getInt("axis", -1)), x.rank());
  }
}
