package io.benday.ops.sequence;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Datum;
import io.benday.tensor.ElementMap;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.SequenceType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * Cuts a tensor along {@code axis}, into pieces of the listed sizes, or of one size with a shorter
 * last piece. Without sizes the pieces are of size 1, and lose the axis if {@code keepdims} is 0.
 */
@Component(service = OpDefinition.class)
public final class SplitToSequence implements OpDefinition, PlainKernel, Foldable {
  /** Beyond this, a node for each piece takes longer to compile than it saves. */
  private static final int MOST_PIECES_FOLDED = 1024;

  @Override
  public OpId id() {
    return OpId.onnx("SplitToSequence").since(11);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    if (operands.has(1)) {
      operands.integer(1);
    }
    return List.of(
        new SequenceType(
            TensorType.inferring(
                operands.dataType(0), () -> pieceShape(operands, commonSize(operands)))));
  }

  private static int axis(Operands operands) {
    return operands.shape(0).axis(operands.attributes().getInt("axis", 0));
  }

  private static boolean dropsAxis(Operands operands) {
    return !operands.has(1) && !operands.attributes().getFlag("keepdims", true);
  }

  private static long commonSize(Operands operands) {
    try {
      long[] distinct =
          operands.has(1) ? Arrays.stream(sizes(operands)).distinct().toArray() : new long[] {1};
      return distinct.length == 1 ? distinct[0] : Shape.UNKNOWN;
    } catch (NotYetKnownException _) {
      return Shape.UNKNOWN;
    }
  }

  private static Shape pieceShape(Operands operands, long size) {
    Shape whole = operands.shape(0);
    int axis = axis(operands);
    return dropsAxis(operands)
        ? whole.slice(0, axis).concat(whole.slice(axis + 1, whole.rank()))
        : whole.withDim(axis, size);
  }

  private static long[] sizes(Operands operands) {
    long length = operands.shape(0).dim(axis(operands));
    if (operands.has(1) && operands.shape(1).rank() > 0) {
      long[] sizes = operands.known(1).toLongArray();
      if (Arrays.stream(sizes).anyMatch(size -> size < 0 || size > length)
          || Arrays.stream(sizes).sum() != length) {
        throw operands.invalid(
            "the sizes %s do not add up to %d".formatted(Arrays.toString(sizes), length));
      }
      return sizes;
    }
    long size = operands.has(1) ? operands.known(1).getLong(0) : 1;
    if (size < 1) {
      throw operands.invalid("the size of a piece must be at least 1, but is " + size);
    }
    return LongStream.range(0, Math.ceilDiv(length, size))
        .map(piece -> Math.min(size, length - piece * size))
        .toArray();
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor whole = call.input(0);
    List<Datum> pieces = new ArrayList<>();
    long start = 0;
    for (long size : sizes(call)) {
      Tensor piece = Tensor.zeros(whole.type().withShape(pieceShape(call, size)));
      ElementMap.dense(whole.shape()).slice(axis(call), start, size, 1).gather(whole, piece);
      pieces.add(piece);
      start += size;
    }
    call.setOutput(
        0,
        new SequenceDatum(
            new SequenceType(whole.type().withShape(pieceShape(call, commonSize(call)))), pieces));
  }

  @Override
  public List<Value> fold(Expansion parts) {
    long[] sizes = sizes(parts);
    if (sizes.length == 0 || sizes.length > MOST_PIECES_FOLDED) {
      return List.of();
    }
    int axis = axis(parts);
    List<Value> pieces =
        parts
            .op("Split", parts.input(0), parts.longs(sizes))
            .with("axis", axis)
            .outputs(sizes.length);
    return Sequences.construct(
        parts,
        pieces.stream()
            .map(
                piece ->
                    dropsAxis(parts) ? parts.apply("Squeeze", piece, parts.longs(axis)) : piece)
            .toList());
  }
}
