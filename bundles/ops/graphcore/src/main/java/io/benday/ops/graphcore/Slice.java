package io.benday.ops.graphcore;

import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The standard Slice with {@code starts}, {@code ends} and {@code axes} as attributes. */
@Component(service = OpDefinition.class)
public final class Slice extends FixedSlice {
  public Slice() {
    super("Slice");
  }

  @Override
  List<Cut> cuts(Operands operands) {
    long[] starts = operands.attributes().getInts("starts");
    long[] ends = operands.attributes().getInts("ends");
    long[] stated =
        operands
            .attributes()
            .findInts("axes")
            .filter(axes -> axes.length > 0)
            .orElseGet(() -> Axes.first(starts.length));
    if (ends.length != starts.length || stated.length != starts.length) {
      throw operands.invalid("starts, ends and axes must be of one length");
    }
    long[] axes = Axes.distinct(operands, stated);
    List<Cut> cuts = new ArrayList<>();
    for (int index = 0; index < axes.length; index++) {
      long length = operands.shape(0).dim((int) axes[index]);
      long start = within(starts[index], length);
      cuts.add(new Cut(axes[index], start, Math.max(within(ends[index], length) - start, 0), 1));
    }
    return cuts;
  }

  private static long within(long index, long length) {
    return Math.clamp(index < 0 ? index + length : index, 0, length);
  }
}
