package io.benday.ops.signal;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/**
 * [spectrum bins, mel bands]: a triangle for each band, evenly spaced in mels, with its corners on
 * whole bins. As in ONNX's cases, the last triangle ends one step short of the upper edge.
 */
@Component(service = OpDefinition.class)
public final class MelWeightMatrix implements OpDefinition, PlainKernel {
  private static final int BANDS = 0;
  private static final int DFT_LENGTH = 1;
  private static final int SAMPLE_RATE = 2;
  private static final int LOWER_EDGE = 3;
  private static final int UPPER_EDGE = 4;

  /** Where the mel scale turns from linear to logarithmic. Its constant factor cancels out. */
  private static final double KNEE_HERTZ = 700;

  @Override
  public OpId id() {
    return OpId.onnx("MelWeightMatrix").since(17);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    operands.floating(LOWER_EDGE);
    operands.floating(UPPER_EDGE);
    return List.of(
        TensorType.of(
            Scalars.outputType(operands),
            Spectrum.uniqueBins(Scalars.size(operands, DFT_LENGTH, "dft_length", 1)),
            Scalars.size(operands, BANDS, "num_mel_bins", 0)));
  }

  @Override
  public void evaluate(Invocation call) {
    Tensor matrix = call.output(0);
    long bands = matrix.shape().dim(1);
    long[] corners = corners(call, bands + 2);
    for (int band = 0; band < bands; band++) {
      long left = corners[band];
      long peak = corners[band + 1];
      long right = corners[band + 2];
      if (Math.max(peak, right - 1) >= matrix.shape().dim(0)) {
        throw call.invalid(
            "upper_edge_hertz is %s, which lies beyond half the sample rate of %s"
                .formatted(call.input(UPPER_EDGE).format(0), call.input(SAMPLE_RATE).format(0)));
      }
      for (long bin = left; bin < right; bin++) {
        double weight =
            bin < peak
                ? (bin - left) / (double) (peak - left)
                : (right - bin) / (double) (right - peak);
        matrix.setDouble(bin * bands + band, weight);
      }
      matrix.setDouble(peak * bands + band, 1);
    }
  }

  private static long[] corners(Invocation call, long count) {
    double lower = Scalars.known(call, LOWER_EDGE, "lower_edge_hertz").getDouble(0);
    double upper = Scalars.known(call, UPPER_EDGE, "upper_edge_hertz").getDouble(0);
    if (!(lower >= 0 && lower <= upper && Double.isFinite(upper))) {
      throw call.invalid(
          "the edges must be finite and rise from 0 or more, but are %s and %s hertz"
              .formatted(lower, upper));
    }
    double growth = (KNEE_HERTZ + upper) / (KNEE_HERTZ + lower);
    long points = call.input(DFT_LENGTH).getLong(0) + 1;
    long rate = Scalars.size(call, SAMPLE_RATE, "sample_rate", 1);
    return LongStream.range(0, count)
        .mapToDouble(i -> (KNEE_HERTZ + lower) * StrictMath.pow(growth, (double) i / count))
        .mapToLong(raised -> (long) (points * (raised - KNEE_HERTZ) / rate))
        .toArray();
  }
}
