package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Strided;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Pad with a constant, which is also the gradient of a Slice. */
@Component(service = CpuKernel.class)
public final class PadKernel extends BuiltInKernel {
  private static final int VALUE = 2;
  private static final int AXES = 3;

  public PadKernel() {
    super(OpId.onnx("Pad"));
  }

  /** Where negative pads crop all of the input, the plain kernel has only to fill. */
  @Override
  public boolean accepts(Operands operands) {
    return operands.attributes().getString("mode", "constant").equals("constant")
        && kept(operands, ElementMap.dense(operands.shape(0))).shape().size() > 0;
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return true;
  }

  @Override
  public Routine prepare(Setup setup) {
    ElementMap inside = inside(setup);
    ElementMap merged = inside.coalesce();
    int run = merged.shape().rank() > 0 && merged.stride(-1) == 1 ? dim(merged.shape(), -1) : 1;
    ElementMap kept = kept(setup, setup.layout(0));
    int skipped = (int) (kept.offset() - setup.layout(0).offset());
    Strided source = new Strided(kept);
    Strided target = new Strided(inside);
    int runs = (int) (kept.shape().size() / run);
    int size = (int) setup.outputShape(0).size();
    boolean hasValue = setup.has(VALUE);
    float stated = setup.attributes().getFloat("value", 0);
    return frame -> {
      Span x = new Span(frame.input(0).array(), frame.input(0).offset() + skipped);
      Span y = frame.output(0);
      float value = hasValue ? frame.input(VALUE).array()[frame.input(VALUE).offset()] : stated;
      Chunks.run(
          frame,
          size,
          1,
          (from, to, _) -> Arrays.fill(y.array(), y.offset() + from, y.offset() + to, value));
      int first = y.offset() + (int) inside.offset();
      Chunks.run(
          frame,
          runs,
          run,
          (from, to, _) -> {
            for (int index = from * run; index < to * run; index += run) {
              source.gather(x, index, run, y.array(), first + target.offsetOf(index));
            }
          });
    };
  }

  private static long[] pads(Operands operands) {
    return operands.has(1)
        ? operands.known(1).toLongArray()
        : operands.attributes().getInts("pads");
  }

  private static int axis(Operands operands, int index) {
    return operands.has(AXES) ? (int) operands.known(AXES).getLong(index) : index;
  }

  /** Returns the part of the input that is not cropped. */
  private static ElementMap kept(Operands operands, ElementMap input) {
    return trimmed(operands, input, -1);
  }

  /** Returns where the kept elements go in the result. */
  private static ElementMap inside(Setup setup) {
    return trimmed(setup, ElementMap.dense(setup.outputShape(0)), 1);
  }

  /** Takes off the pads that have a sign. */
  private static ElementMap trimmed(Operands operands, ElementMap whole, int sign) {
    long[] pads = pads(operands);
    ElementMap rest = whole;
    for (int index = 0; index < pads.length / 2; index++) {
      int axis = axis(operands, index);
      long before = Math.max(0, sign * pads[index]);
      long after = Math.max(0, sign * pads[pads.length / 2 + index]);
      rest = rest.slice(axis, before, Math.max(0, whole.shape().dim(axis) - before - after), 1);
    }
    return rest;
  }
}
