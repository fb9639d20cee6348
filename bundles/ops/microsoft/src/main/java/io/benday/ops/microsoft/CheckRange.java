package io.benday.ops.microsoft;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Passes integers on as int64, and fails the run unless all lie from {@code min} to {@code max}. It
 * guards lengths and positions that would otherwise give a wrong answer without complaint.
 */
@Component(service = OpDefinition.class)
public final class CheckRange implements OpDefinition, PlainKernel {
  private static final OpId ID = OpId.benday("CheckRange");

  static Value of(Expansion parts, int input, String name, long min, long max) {
    return of(parts, parts.input(input), name, min, max);
  }

  static Value of(Emitter emitter, Value integers, String name, long min, long max) {
    return emitter.op(ID, integers).with("what", name).with("min", min).with("max", max).output();
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.integer(0).withDataType(DataType.INT64));
  }

  @Override
  public void evaluate(Invocation call) {
    long min = call.attributes().getInt("min");
    long max = call.attributes().getInt("max");
    for (long index = 0; index < call.input(0).size(); index++) {
      long value = call.input(0).getLong(index);
      if (value < min || value > max) {
        throw new InvalidInputException(
            "%s holds %d, which is out of the range %d to %d"
                .formatted(call.attributes().getString("what"), value, min, max));
      }
      call.output(0).setLong(index, value);
    }
  }
}
