package io.benday.devices.cpu.kernels;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.cpu.Setup;
import io.benday.devices.cpu.formula.Formula;
import io.benday.devices.cpu.formula.FormulaRoutine;
import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Element-wise ops, alone or fused, with any broadcasting and on any strided operands. */
@Component(service = CpuKernel.class)
public final class ElementwiseKernel extends BuiltInKernel {
  public ElementwiseKernel() {
    super(
        Stream.concat(Stream.of(CpuOps.ELEMENTWISE), Spellings.ops().stream())
            .toArray(OpId[]::new));
  }

  @Override
  public boolean accepts(Operands operands) {
    return operands.node().is(CpuOps.ELEMENTWISE) || Spellings.covers(operands.node());
  }

  @Override
  public boolean readsStrided(Operands operands, int input, ElementMap layout) {
    return true;
  }

  @Override
  public boolean mayOverwrite(Operands operands, int input, int output) {
    return Formula.of(operands.node()).hasFinishedWith(input, output);
  }

  @Override
  public Routine prepare(Setup setup) {
    return new FormulaRoutine(Formula.of(setup.node()), setup);
  }
}
