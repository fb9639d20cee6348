package io.benday.ops.shape;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.InPlaceCapable;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Reorders axes: the output's axis i is the input's {@code perm[i]}. The default reverses them. */
@Component(service = OpDefinition.class)
public final class Transpose extends Rearrangement implements View {
  /** A transpose is the dearest view to copy, so it chooses first. */
  private static final double IN_PLACE_PRIORITY = 100;

  @Override
  public OpId id() {
    return OpId.onnx("Transpose").since(1);
  }

  @Override
  Shape outputShape(Operands operands) {
    long[] permutation = permutation(operands);
    Shape input = Dims.orRank(operands.shape(0), permutation.length);
    if (permutation.length != input.rank()) {
      throw operands.invalid(
          "perm " + Arrays.toString(permutation) + " does not fit shape " + input);
    }
    return Shape.of(
        Arrays.stream(Arguments.axes(permutation, input.rank()))
            .mapToLong(input::dimOrUnknown)
            .toArray());
  }

  @Override
  public ElementMap elementMap(Operands operands, int output) {
    return ElementMap.dense(operands.shape(0)).permute(permutation(operands));
  }

  @Override
  public List<Offer> inPlaceForms(Operands operands) {
    return InPlaceCapable.asView(operands, IN_PLACE_PRIORITY);
  }

  @Override
  Value gradient(Backward pass, Value dy) {
    if (!pass.attributes().has("perm")) {
      return pass.apply("Transpose", dy);
    }
    long[] permutation = permutation(pass);
    long[] inverse = new long[permutation.length];
    for (int axis = 0; axis < inverse.length; axis++) {
      inverse[Math.floorMod(permutation[axis], inverse.length)] = axis;
    }
    return pass.transpose(dy, inverse);
  }

  private static long[] permutation(Operands operands) {
    if (operands.attributes().has("perm")) {
      return operands.attributes().getInts("perm");
    }
    int rank = operands.shape(0).rank();
    return LongStream.range(0, rank).map(axis -> rank - 1 - axis).toArray();
  }
}
