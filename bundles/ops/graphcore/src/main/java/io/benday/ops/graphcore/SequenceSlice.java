package io.benday.ops.graphcore;

import io.benday.error.InvalidInputException;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Copies runs of rows from a source to a destination. Three vectors give each run's length, and its
 * start in either. With {@code zeroUnused}, the destination's other rows become zeros.
 */
@Component(service = OpDefinition.class)
public final class SequenceSlice extends GraphcoreOp implements PlainKernel, Differentiable {
  private static final int SOURCE = 0;
  private static final int DESTINATION = 1;
  private static final int LENGTHS = 2;
  private static final int SOURCE_STARTS = 3;
  private static final int DESTINATION_STARTS = 4;

  private static final String ZERO_UNUSED = "zeroUnused";

  public SequenceSlice() {
    super("SequenceSlice");
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    TensorType destination = operands.typed(DESTINATION, operands.numeric(SOURCE).dataType());
    if (rowSize(operands, SOURCE) != rowSize(operands, DESTINATION)) {
      throw operands.invalid(
          "the rows of shapes %s and %s differ in size"
              .formatted(operands.shape(SOURCE), destination.shape()));
    }
    for (int input = LENGTHS; input <= DESTINATION_STARTS; input++) {
      Shape runs = operands.integer(input).shape();
      if (runs.rank() != 1 || !runs.isCompatibleWith(operands.shape(LENGTHS))) {
        throw operands.invalid("the lengths and both offsets must be vectors of one length");
      }
    }
    return List.of(destination);
  }

  private static long rowSize(Operands operands, int input) {
    Shape shape = operands.shape(input);
    if (shape.rank() == 0) {
      throw operands.invalid("input %d must have rows, but is a scalar".formatted(input));
    }
    return shape.size(1, shape.rank());
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor result = call.output(0);
    if (!call.attributes().getFlag(ZERO_UNUSED, false)) {
      result.copyFrom(0, call.input(DESTINATION), 0, result.size());
    }
    long row = rowSize(call, SOURCE);
    for (long run = 0; run < call.input(LENGTHS).size(); run++) {
      long length = call.input(LENGTHS).getLong(run);
      if (length != 0) {
        long from = start(call, SOURCE, call.input(SOURCE_STARTS).getLong(run), length);
        long to = start(call, DESTINATION, call.input(DESTINATION_STARTS).getLong(run), length);
        result.copyFrom(to * row, call.input(SOURCE), from * row, length * row);
      }
    }
  }

  private static long start(Invocation call, int input, long start, long length) {
    long rows = call.shape(input).dim(0);
    if (start < 0 || length < 0 || start > rows - length) {
      throw new InvalidInputException(
          "a run of %d rows from row %d is out of range for the %s's %d rows"
              .formatted(length, start, input == SOURCE ? "source" : "destination", rows));
    }
    return start;
  }

  /** Copying the rows' numbers tells where each row of the result came from, or -1. */
  @Override
  public void differentiate(Backward pass) {
    long sources = pass.shape(SOURCE).dim(0);
    long rows = pass.shape(DESTINATION).dim(0);
    long rowSize = rowSize(pass, SOURCE);
    Value origins =
        copyRuns(
            pass,
            pass.longs(LongStream.range(0, sources).toArray()),
            pass.constant(Tensor.filled(TensorType.of(DataType.INT64, rows), -1)));
    Value dy = pass.reshape(pass.outputGradient(0), rows, rowSize);
    Value column = pass.reshape(origins, rows, 1);
    // One more row, the last, takes the gradient of the rows that were not copied.
    Value zeros = pass.apply("Expand", pass.scalarLike(dy, 0), pass.longs(sources + 1, rowSize));
    Value sums =
        pass.op("ScatterElements", zeros, pass.expandLike(column, dy), dy)
            .with("reduction", "add")
            .output();
    Value copied = pass.apply("Slice", sums, pass.longs(0), pass.longs(sources));
    pass.contribute(SOURCE, pass.reshapeLike(copied, pass.input(SOURCE)));
    if (!pass.attributes().getFlag(ZERO_UNUSED, false)) {
      Value isKept = pass.apply("Less", column, pass.longs(0));
      Value kept = pass.apply("Where", isKept, dy, pass.scalarLike(dy, 0));
      pass.contribute(DESTINATION, pass.reshapeLike(kept, pass.input(DESTINATION)));
    }
  }

  private Value copyRuns(Backward pass, Value source, Value destination) {
    return pass.op(
            id(),
            source,
            destination,
            pass.input(LENGTHS),
            pass.input(SOURCE_STARTS),
            pass.input(DESTINATION_STARTS))
        .output();
  }
}
