package io.benday.ops.vision;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** The greatest pixel in each bin of each region, whose corners are rounded to whole pixels. */
@Component(service = OpDefinition.class)
public final class MaxRoiPool extends RegionPooling {
  /** The image's index, and two corners. */
  private static final int VALUES_PER_REGION = 5;

  @Override
  public OpId id() {
    return OpId.onnx("MaxRoiPool").since(1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    long[] bins = operands.attributes().getInts("pooled_shape");
    if (bins.length != 2 || bins[0] < 1 || bins[1] < 1) {
      throw operands.invalid(
          "attribute 'pooled_shape' must be 2 positive sizes, but is " + Arrays.toString(bins));
    }
    return List.of(output(operands, VALUES_PER_REGION, bins[0], bins[1]));
  }

  @Override
  Region region(Invocation call, int number) {
    long[] bins = call.attributes().getInts("pooled_shape");
    return new Region(
        Region.image(call, number, call.input(ROIS).getDouble((long) number * VALUES_PER_REGION)),
        spans(call, number, 1, bins[0]),
        spans(call, number, 0, bins[1]),
        /* takesGreatest= */ true);
  }

  /** Cuts a region along x (coordinate 0) or y (1). Both its corners belong to it. */
  private static List<Region.Span> spans(Invocation call, int number, int coordinate, long bins) {
    Precision precision = Precision.of(call.dataType(ROIS));
    double start = roundHalfAway(Region.corner(call, number, coordinate));
    double end = roundHalfAway(Region.corner(call, number, coordinate + 2));
    double binLength = precision.round(Math.max(end - start + 1, 1) / bins);
    int size = (int) call.shape(0).dim(3 - coordinate);
    List<Region.Span> spans = new ArrayList<>();
    for (long bin = 0; bin < bins; bin++) {
      long from = (long) (start + Math.floor(precision.round(bin * binLength)));
      long to = (long) (start + Math.ceil(precision.round((bin + 1) * binLength)));
      int[] positions =
          IntStream.range(Math.clamp(from, 0, size), Math.clamp(to, 0, size)).toArray();
      double[] ones = new double[positions.length];
      Arrays.fill(ones, 1);
      spans.add(new Region.Span(positions, ones, /* overhangs= */ false));
    }
    return spans;
  }

  private static double roundHalfAway(double value) {
    return Math.copySign(Math.floor(Math.abs(value) + 0.5), value);
  }
}
