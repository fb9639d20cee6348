package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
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
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Softmax and LogSoftmax along any axis. */
@Component(service = CpuKernel.class)
public final class SoftmaxKernel extends BuiltInKernel {
  private static final int FIRST_OPSET_WITH_ONE_AXIS = 13;

  /** Short rows are done several at a time, so that the exponentials fill whole vectors. */
  private static final int BLOCK = 2048;

  /** The columns that one task takes, where the axis is not the last. */
  private static final int STRIP = 256;

  public SoftmaxKernel() {
    super(OpId.onnx("Softmax"), OpId.onnx("LogSoftmax"));
  }

  /** LogSoftmax reads its input again after it has used its output as scratch. */
  @Override
  public boolean mayOverwrite(Operands operands, int input, int output) {
    return operands.node().is("Softmax");
  }

  @Override
  public Routine prepare(Setup setup) {
    Shape shape = setup.shape(0);
    int axis = CpuOps.softmaxAxis(setup);
    int end = setup.opset() < FIRST_OPSET_WITH_ONE_AXIS ? shape.rank() : axis + 1;
    int outer = (int) shape.size(0, axis);
    Axis along =
        new Axis(
            (int) shape.size(axis, end),
            (int) shape.size(end, shape.rank()),
            setup.node().is("LogSoftmax"));
    int strips = Math.ceilDiv(along.inner, STRIP);
    setup.reserveTaskScratch(2 * STRIP);
    return frame -> {
      Span x = frame.input(0);
      Span y = frame.output(0);
      Chunks.run(
          frame,
          outer * strips,
          4L * along.length * Math.min(along.inner, STRIP),
          (from, to, scratch) -> {
            int step = along.inner == 1 ? Math.ceilDiv(BLOCK, along.length) : 1;
            for (int item = from; item < to; item += step) {
              int column = item % strips * STRIP;
              int at = item / strips * along.length * along.inner + column;
              if (along.inner == 1) {
                along.rows(x.plus(at), y.plus(at), Math.min(step, to - item));
              } else {
                along.columns(
                    x.plus(at), y.plus(at), Math.min(STRIP, along.inner - column), scratch);
              }
            }
          });
    };
  }

  /** An axis, whose elements lie {@code inner} apart. */
  private record Axis(int length, int inner, boolean log) {
    void rows(Span input, Span output, int rows) {
      float[] x = input.array();
      float[] y = output.array();
      for (int at = 0; at < rows * length; at += length) {
        lessMaximum(x, input.offset() + at, y, output.offset() + at);
      }
      Simd.MAPS.map(
          Primitive.EXP, y, output.offset(), y, output.offset(), y, output.offset(), rows * length);
      for (int at = 0; at < rows * length; at += length) {
        int yAt = output.offset() + at;
        float sum = Simd.ROWS.sum(y, yAt, length);
        if (log) {
          lessMaximum(x, input.offset() + at, y, yAt);
          Simd.MAPS.shift(y, yAt, (float) -StrictMath.log(sum), y, yAt, length);
        } else {
          Simd.MAPS.scale(y, yAt, 1 / sum, y, yAt, length);
        }
      }
    }

    private void lessMaximum(float[] x, int xAt, float[] y, int yAt) {
      Simd.MAPS.shift(x, xAt, -Simd.ROWS.max(x, xAt, length), y, yAt, length);
    }

    /** The scratch holds the columns' maxima, and then their sums. */
    void columns(Span input, Span output, int width, float[] scratch) {
      float[] x = input.array();
      float[] y = output.array();
      Arrays.fill(scratch, 0, width, Float.NEGATIVE_INFINITY);
      Arrays.fill(scratch, STRIP, STRIP + width, 0);
      for (int at = 0; at < length * inner; at += inner) {
        Simd.MAPS.map(Primitive.MAX, scratch, 0, x, input.offset() + at, scratch, 0, width);
      }
      for (int at = 0; at < length * inner; at += inner) {
        int yAt = output.offset() + at;
        Simd.MAPS.map(Primitive.SUB, x, input.offset() + at, scratch, 0, y, yAt, width);
        Simd.MAPS.map(Primitive.EXP, y, yAt, y, yAt, y, yAt, width);
        Simd.MAPS.map(Primitive.ADD, scratch, STRIP, y, yAt, scratch, STRIP, width);
      }
      if (log) {
        Simd.MAPS.map(Primitive.LOG, scratch, STRIP, scratch, STRIP, scratch, STRIP, width);
      }
      for (int at = 0; at < length * inner; at += inner) {
        int yAt = output.offset() + at;
        if (log) {
          Simd.MAPS.map(Primitive.SUB, x, input.offset() + at, scratch, 0, y, yAt, width);
        }
        Simd.MAPS.map(log ? Primitive.SUB : Primitive.DIV, y, yAt, scratch, STRIP, y, yAt, width);
      }
    }
  }
}
