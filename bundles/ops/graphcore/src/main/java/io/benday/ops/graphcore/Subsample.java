package io.benday.ops.graphcore;

import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Keeps every nth element of the leading axes, with an n for each in {@code strides}. */
@Component(service = OpDefinition.class)
public final class Subsample extends FixedSlice {
  public Subsample() {
    super("Subsample");
  }

  @Override
  List<Cut> cuts(Operands operands) {
    long[] strides = operands.attributes().getInts("strides");
    Shape x = operands.shape(0);
    if (strides.length > x.rank() || Arrays.stream(strides).anyMatch(stride -> stride < 1)) {
      throw operands.invalid(
          "cannot step through shape %s by strides %s".formatted(x, Arrays.toString(strides)));
    }
    return IntStream.range(0, strides.length)
        .mapToObj(axis -> new Cut(axis, 0, Math.ceilDiv(x.dim(axis), strides[axis]), strides[axis]))
        .toList();
  }
}
