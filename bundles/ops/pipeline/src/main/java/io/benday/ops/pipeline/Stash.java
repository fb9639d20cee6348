package io.benday.ops.pipeline;

import io.benday.internal.compiler.Placement;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Writes a value into a ring of shape {@code [size, ...]}. Micro-batch m of a pipeline takes entry
 * m modulo the size, so a graph that runs alone takes entry 0.
 */
@Component(service = OpDefinition.class)
public final class Stash implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return Placement.STASH;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long size = operands.attributes().getInt(Placement.RING_SIZE);
    if (size < 1) {
      throw operands.invalid("'size' must be at least 1, but is " + size);
    }
    return List.of(operands.tensor(0).withShape(Shape.of(size).concat(operands.shape(0))));
  }

  @Override
  public boolean isPure() {
    return false;
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).copyFrom(0, call.input(0), 0, call.input(0).size());
  }
}
