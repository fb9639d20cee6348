package io.benday.itests.plugins.gain;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.ir.OpId;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A third party's op that multiplies by its bundle's major version, so results tell versions. */
public final class Gain implements OpDefinition, PlainKernel, Differentiable {
  static final OpId ID = new OpId("com.example", "Gain", 1);
  static final int FACTOR = readFactor();

  private static int readFactor() {
    try (InputStream in = Gain.class.getResourceAsStream("/factor.txt")) {
      return Integer.parseInt(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    call.output(0).mapFrom(call.input(0), x -> x * FACTOR);
  }

  @Override
  public void differentiate(Backward pass) {
    pass.contribute(0, pass.op(ID, pass.outputGradient(0)).output());
  }
}
