package io.benday.itests.cli;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.util.List;

/** A third party's op, which {@link PluginJars} packs as a bundle. */
public final class Cube implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return new OpId("com.example", "Cube", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    System.out.println("a plug-in's chatter");
    call.output(0).mapFrom(call.input(0), x -> x * x * x);
  }
}
