package io.benday.ops.graphcore;

import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Reverses the axes in {@code dimensions}. */
@Component(service = OpDefinition.class)
public final class Reverse extends FixedSlice {
  public Reverse() {
    super("Reverse");
  }

  @Override
  List<Cut> cuts(Operands operands) {
    List<Cut> cuts = new ArrayList<>();
    for (long axis : Axes.distinct(operands, operands.attributes().getInts("dimensions"))) {
      long length = operands.shape(0).dim((int) axis);
      cuts.add(new Cut(axis, length - 1, length, -1));
    }
    return cuts;
  }
}
