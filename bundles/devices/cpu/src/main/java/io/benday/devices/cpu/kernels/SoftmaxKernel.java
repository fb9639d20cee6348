package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import org.osgi.service.component.annotations.Component;

/** Softmax and LogSoftmax over the innermost elements, which covers every axis before opset 13. */
@Component(service = CpuKernel.class)
public final class SoftmaxKernel extends BuiltInKernel {
  private static final int FIRST_OPSET_WITH_ONE_AXIS = 13;

  public SoftmaxKernel() {
    super(OpId.onnx("Softmax"), OpId.onnx("LogSoftmax"));
  }

  @Override
  public boolean accepts(Operands operands) {
    return operands.opset() < FIRST_OPSET_WITH_ONE_AXIS
        || width(operands) == operands.shape(0).dim(CpuOps.softmaxAxis(operands));
  }

  /** LogSoftmax reads its input again after it has used its output as scratch. */
  @Override
  public boolean mayOverwrite(Operands operands, int input, int output) {
    return operands.node().is("Softmax");
  }

  @Override
  public Routine prepare(Setup setup) {
    int width = width(setup);
    int rows = (int) (setup.shape(0).size() / width);
    boolean log = setup.node().is("LogSoftmax");
    return frame -> {
      Span x = frame.input(0);
      Span y = frame.output(0);
      Chunks.run(
          frame,
          rows,
          4L * width,
          (from, to, _) -> {
            for (int at = from * width; at < to * width; at += width) {
              if (log) {
                Simd.ROWS.logSoftmax(x.array(), x.offset() + at, y.array(), y.offset() + at, width);
              } else {
                Simd.ROWS.softmax(x.array(), x.offset() + at, y.array(), y.offset() + at, width);
              }
            }
          });
    };
  }

  private static int width(Operands operands) {
    return (int) operands.shape(0).size(CpuOps.softmaxAxis(operands), operands.shape(0).rank());
  }
}
