package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.OpId;
import io.benday.tensor.Shape;
import java.util.Set;

/** What the device's own kernels share: a fixed set of ops, and float32 operands. */
public abstract class BuiltInKernel implements CpuKernel, CpuOps.Specialist {
  private final Set<OpId> ops;

  protected BuiltInKernel(OpId... ops) {
    this.ops = Set.of(ops);
  }

  @Override
  public final Set<OpId> ops() {
    return ops;
  }

  protected static int dim(Shape shape, int axis) {
    return Math.toIntExact(shape.dim(axis));
  }
}
