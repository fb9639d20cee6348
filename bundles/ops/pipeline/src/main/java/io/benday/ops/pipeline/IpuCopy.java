package io.benday.ops.pipeline;

import io.benday.internal.compiler.Placement;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Moves values to another IPU: one output for each input. */
@Component(service = OpDefinition.class)
public final class IpuCopy implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return Placement.IPU_COPY;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long[] sources = operands.attributes().getInts(Placement.SOURCES);
    long destination = operands.attributes().getInt(Placement.DESTINATION);
    if (sources.length != operands.inputCount()) {
      throw operands.invalid(
          "'sources' must name an IPU for each of the %d inputs, but names %d"
              .formatted(operands.inputCount(), sources.length));
    }
    if (destination < 0 || Arrays.stream(sources).anyMatch(source -> source < 0)) {
      throw operands.invalid("IPUs are numbered from 0");
    }
    return IntStream.range(0, operands.inputCount()).mapToObj(operands::type).toList();
  }

  /** It is there for where it puts its results, which folding or merging would lose. */
  @Override
  public boolean isPure() {
    return false;
  }

  @Override
  public void evaluate(Invocation call) {
    for (int index = 0; index < call.outputCount(); index++) {
      if (call.datum(index) instanceof Tensor source) {
        call.output(index).copyFrom(0, source, 0, source.size());
      } else {
        call.setOutput(index, call.datum(index).copy());
      }
    }
  }
}
