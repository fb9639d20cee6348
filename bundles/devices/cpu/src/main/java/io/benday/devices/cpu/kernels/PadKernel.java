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

  /** Leaves cropping, which is rare, to the plain kernel. */
  @Override
  public boolean accepts(Operands operands) {
    return operands.attributes().getString("mode", "constant").equals("constant")
        && Arrays.stream(pads(operands)).allMatch(pad -> pad >= 0);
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
    Strided source = new Strided(setup.layout(0));
    Strided target = new Strided(inside);
    int runs = (int) (setup.shape(0).size() / run);
    int size = (int) setup.outputShape(0).size();
    boolean hasValue = setup.has(VALUE);
    float stated = setup.attributes().getFloat("value", 0);
    return frame -> {
      Span x = frame.input(0);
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

  /** Returns where the input's elements go in the result. */
  private static ElementMap inside(Setup setup) {
    long[] pads = pads(setup);
    ElementMap inside = ElementMap.dense(setup.outputShape(0));
    for (int index = 0; index < pads.length / 2; index++) {
      int axis = setup.has(AXES) ? (int) setup.known(AXES).getLong(index) : index;
      inside = inside.slice(axis, pads[index], setup.shape(0).dim(axis), 1);
    }
    return inside;
  }
}
