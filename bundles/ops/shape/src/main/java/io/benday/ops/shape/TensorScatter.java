package io.benday.ops.shape;

import io.benday.error.InvalidInputException;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Writes an update into a copy of a cache, such as attention's keys, from a position along {@code
 * axis} that each sample of the batch has for itself. In circular mode, the writing wraps around.
 */
@Component(service = OpDefinition.class)
public final class TensorScatter implements OpDefinition, PlainKernel, Differentiable {
  private static final int CACHE = 0;
  private static final int UPDATE = 1;
  private static final int STARTS = 2;

  @Override
  public OpId id() {
    return OpId.onnx("TensorScatter").since(24);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    String mode = mode(operands);
    if (!mode.equals("linear") && !mode.equals("circular")) {
      throw operands.invalid("mode must be linear or circular, but is '" + mode + "'");
    }
    TensorType cache = operands.tensor(CACHE);
    Shape update = operands.typed(UPDATE, cache.dataType()).shape();
    if (cache.shape().isRanked()) {
      requireFit(operands, cache.shape(), Dims.orRank(update, cache.shape().rank()));
    }
    return List.of(cache);
  }

  private static void requireFit(Operands operands, Shape cache, Shape update) {
    int axis = axis(operands);
    if (axis == 0) {
      throw operands.invalid("the axis to write along must not be the batch's, which is the first");
    }
    long room = cache.dimOrUnknown(axis);
    if (!update.isCompatibleWith(cache.withDim(axis, Shape.UNKNOWN))
        || (room != Shape.UNKNOWN && update.dimOrUnknown(axis) > room)) {
      throw operands.invalid(
          "an update of shape %s does not fit along axis %d of a cache of shape %s"
              .formatted(update, axis, cache));
    }
    if (operands.has(STARTS)
        && !operands.integer(STARTS).shape().isCompatibleWith(cache.slice(0, 1))) {
      throw operands.invalid(
          "write indices of shape %s do not fit the batch of a cache of shape %s"
              .formatted(operands.shape(STARTS), cache));
    }
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor update = call.input(UPDATE);
    Tensor y = call.output(0);
    y.copyFrom(0, call.input(CACHE), 0, y.size());
    if (update.size() == 0) {
      return;
    }
    int axis = axis(call);
    long room = y.shape().dim(axis);
    long length = update.shape().dim(axis);
    long width = y.shape().size(axis + 1, y.shape().rank());
    long linesPerSample = y.shape().size(1, axis);
    for (long line = 0; line < y.shape().size(0, axis); line++) {
      long start = start(call, line / linesPerSample, length, room);
      long unwrapped = Math.min(length, room - start);
      y.copyFrom((line * room + start) * width, update, line * length * width, unwrapped * width);
      y.copyFrom(
          line * room * width,
          update,
          (line * length + unwrapped) * width,
          (length - unwrapped) * width);
    }
  }

  private static long start(Invocation call, long sample, long length, long room) {
    long start = call.has(STARTS) ? call.input(STARTS).getLong(sample) : 0;
    if (mode(call).equals("circular")) {
      return Math.floorMod(start, room);
    }
    if (start < 0 || start > room - length) {
      throw new InvalidInputException(
          "write index %d of sample %d is out of range for an update of length %d in a cache of length %d"
              .formatted(start, sample, length, room));
    }
    return start;
  }

  @Override
  public void differentiate(Backward pass) {
    Value dy = pass.outputGradient(0);
    if (pass.needs(CACHE)) {
      pass.contribute(CACHE, scatter(pass, dy, pass.zerosLike(pass.input(UPDATE))));
    }
    if (pass.needs(UPDATE)) {
      pass.contribute(UPDATE, updateGradient(pass, dy));
    }
  }

  /** Writes the update's flat indices to learn where each went. All else sums into a spare one. */
  private static Value updateGradient(Backward pass, Value dy) {
    Value update = pass.input(UPDATE);
    Value size = pass.apply("Size", update);
    Value origins =
        scatter(pass, pass.expandLike(size, dy), Rearrangement.flatIndices(pass, update));
    Value sums = pass.op(GatherGrad.ID, dy, origins, pass.add(size, pass.longs(1))).output();
    return pass.reshapeLike(pass.apply("Slice", sums, pass.longs(0), pass.longs(-1)), update);
  }

  @Override
  public boolean isDifferentiable(int input) {
    return input != STARTS;
  }

  private static Value scatter(Backward pass, Value cache, Value update) {
    Value starts = pass.has(STARTS) ? pass.input(STARTS) : null;
    return pass.op(pass.node().op(), cache, update, starts).with(pass.attributes()).output();
  }

  private static int axis(Operands operands) {
    return operands.shape(CACHE).axis(operands.attributes().getInt("axis", -2));
  }

  private static String mode(Operands operands) {
    return operands.attributes().getString("mode", "linear");
  }
}
