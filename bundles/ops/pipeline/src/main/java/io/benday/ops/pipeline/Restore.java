package io.benday.ops.pipeline;

import io.benday.internal.compiler.Placement;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Reads the entry that {@link Stash} wrote for this micro-batch. The optional second input is the
 * value that was stashed, whose memory {@code RestoreInplace} may take; its data is not read.
 */
@Component(service = OpDefinition.class)
public final class Restore implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return Placement.RESTORE;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    Shape ring = operands.shape(0);
    if (ring.rank() == 0 || ring.dimOrUnknown(0) == 0) {
      throw operands.invalid("input 0 must be a ring of one entry or more, but is " + ring);
    }
    TensorType entry = operands.tensor(0).withShape(ring.slice(1, ring.rank()));
    if (operands.has(1) && !entry.isCompatibleWith(operands.type(1))) {
      throw operands.invalid(
          "the ring's entries are %s, but input 1 is %s".formatted(entry, operands.type(1)));
    }
    return List.of(entry);
  }

  @Override
  public boolean isPure() {
    return false;
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).copyFrom(0, call.input(0), 0, call.output(0).size());
  }
}
