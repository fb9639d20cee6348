package io.benday.devices.cpu.kernels;

import io.benday.cpu.Frame;
import io.benday.cpu.Span;
import io.benday.devices.cpu.ops.Activation;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.product.Target;
import io.benday.op.Operands;

/** What a matmul or convolution node does after multiplying. */
public record Epilogue(boolean hasBias, boolean hasResidual, Activation activation) {

  public static Epilogue of(Operands node) {
    return new Epilogue(
        node.has(CpuOps.BIAS), node.has(CpuOps.RESIDUAL), Activation.of(node.attributes()));
  }

  public Target target(Frame frame, int columns) {
    return target(frame, frame.output(0), columns);
  }

  public Target target(Frame frame, Span result, int columns) {
    return new Target(
        result,
        columns,
        hasBias ? frame.input(CpuOps.BIAS) : null,
        hasResidual ? frame.input(CpuOps.RESIDUAL) : null,
        activation);
  }
}
