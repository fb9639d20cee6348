package io.benday.ops.vision;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Pools a lattice of bilinear samples in each bin of each region. With {@code mode=max}, ONNX takes
 * the greatest of the weighted pixels that the samples are made of, not the greatest sample.
 */
@Component(service = OpDefinition.class)
public final class RoiAlign extends RegionPooling {
  private static final String COORDINATES = "coordinate_transformation_mode";
  private static final String SHIFTED = "half_pixel";
  private static final String UNSHIFTED = "output_half_pixel";
  private static final int MOST_SAMPLES = 1024;

  @Override
  public OpId id() {
    return OpId.onnx("RoiAlign").since(10);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    takesGreatest(operands);
    coordinates(operands);
    samplingRatio(operands);
    long height = Checks.positive(operands, "output_height");
    TensorType y = output(operands, 4, height, Checks.positive(operands, "output_width"));
    operands.integer(BATCH_INDICES);
    Checks.shape(operands, BATCH_INDICES, "batch_indices", y.shape().dimOrUnknown(0));
    return List.of(y);
  }

  private static boolean takesGreatest(Operands operands) {
    return Checks.choice(operands, "mode", "avg", "max").equals("max");
  }

  /** Opset 16 brought the attribute, and a default that differs from what went before. */
  private static String coordinates(Operands operands) {
    return operands.opset() < 16
        ? Checks.choice(operands, COORDINATES, UNSHIFTED, SHIFTED)
        : Checks.choice(operands, COORDINATES, SHIFTED, UNSHIFTED);
  }

  /** With 0, or the -1 that PyTorch writes, a bin has about one sample for each pixel. */
  private static long samplingRatio(Operands operands) {
    long ratio = operands.attributes().getInt("sampling_ratio", 0);
    if (ratio < -1 || ratio > MOST_SAMPLES) {
      throw operands.invalid(
          "attribute 'sampling_ratio' must be from 0 to %d, but is %d"
              .formatted(MOST_SAMPLES, ratio));
    }
    return ratio;
  }

  @Override
  Attributes gradientAttributes(Operands operands) {
    return operands.attributes().with(COORDINATES, coordinates(operands));
  }

  @Override
  Region region(Invocation call, int number) {
    return new Region(
        Region.image(call, number, call.input(BATCH_INDICES).getDouble(number)),
        spans(call, number, 1, Checks.positive(call, "output_height")),
        spans(call, number, 0, Checks.positive(call, "output_width")),
        takesGreatest(call));
  }

  /** Cuts a region along x (coordinate 0) or y (1). */
  private static List<Region.Span> spans(Invocation call, int number, int coordinate, long bins) {
    Precision precision = Precision.of(call.dataType(ROIS));
    boolean shifted = coordinates(call).equals(SHIFTED);
    double shift = shifted ? 0.5 : 0;
    double start = precision.round(Region.corner(call, number, coordinate) - shift);
    double end = precision.round(Region.corner(call, number, coordinate + 2) - shift);
    double length = precision.round(shifted ? end - start : Math.max(end - start, 1));
    double binLength = precision.round(length / bins);
    long ratio = samplingRatio(call);
    int samples = ratio > 0 ? (int) ratio : (int) Math.max(0, Math.ceil(binLength));
    int size = (int) call.shape(0).dim(3 - coordinate);
    double share = takesGreatest(call) ? 1 : 1.0 / samples;
    List<Region.Span> spans = new ArrayList<>();
    for (long bin = 0; bin < bins; bin++) {
      double binStart = precision.round(start + precision.round(bin * binLength));
      double[] inside = samplesInside(binStart, binLength, samples, size, precision);
      spans.add(interpolate(inside, size, share, inside.length < samples));
    }
    return spans;
  }

  /** Samples up to a pixel beyond the outer pixels' centres count as inside. */
  private static double[] samplesInside(
      double start, double length, int samples, int size, Precision precision) {
    int first = 0;
    int end = size == 0 ? 0 : samples;
    if (end > MOST_SAMPLES) {
      // A region far larger than the image must cost no more than the image does.
      double step = length / samples;
      first = Math.clamp((long) ((-2 - start) / step - 1), 0, samples);
      end = Math.clamp((long) ((size + 2 - start) / step + 1), first, samples);
    }
    return IntStream.range(first, end)
        .mapToDouble(i -> precision.round(precision.round((i + 0.5) * length) / samples))
        .map(offset -> precision.round(start + offset))
        .filter(at -> at >= -1 && at <= size)
        .toArray();
  }

  private static Region.Span interpolate(
      double[] samples, int size, double share, boolean overhangs) {
    int[] positions = new int[2 * samples.length];
    double[] weights = new double[positions.length];
    for (int i = 0; i < samples.length; i++) {
      double at = Math.clamp(samples[i], 0.0, size - 1.0);
      int below = (int) at;
      positions[2 * i] = below;
      positions[2 * i + 1] = Math.min(below + 1, size - 1);
      weights[2 * i] = share * (1 - (at - below));
      weights[2 * i + 1] = share * (at - below);
    }
    return new Region.Span(positions, weights, overhangs);
  }
}
