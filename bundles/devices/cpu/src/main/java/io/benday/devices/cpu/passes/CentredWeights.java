package io.benday.devices.cpu.passes;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/**
 * Constant 8-bit weights, less their zero points.
 *
 * @param data nothing where the weights serve as they are
 * @param heaviest the largest sum of one filter's positive weights, or of its negative ones
 */
record CentredWeights(Optional<Tensor> data, long heaviest) {
  /** Every shape that a session compiles gets the same tensor, which is thus packed only once. */
  private static final Map<Tensor, Map<Object, CentredWeights>> KNOWN = new WeakHashMap<>();

  /**
   * Takes one zero point, or one for each filter.
   *
   * @param byColumn whether the filters are a matrix's columns, and not along the first axis
   */
  static synchronized CentredWeights of(Tensor codes, List<Long> zeros, boolean byColumn) {
    return KNOWN
        .computeIfAbsent(codes, _ -> new HashMap<>())
        .computeIfAbsent(List.of(zeros, byColumn), _ -> centre(codes, zeros, byColumn));
  }

  private static CentredWeights centre(Tensor codes, List<Long> zeros, boolean byColumn) {
    float[] weights = codes.toFloatArray();
    int filters = (int) codes.shape().dim(byColumn ? -1 : 0);
    int run = byColumn ? 1 : weights.length / filters;
    long[] offsets = new long[filters];
    Arrays.setAll(offsets, filter -> zeros.get(filter % zeros.size()));
    long[] sums = new long[filters];
    long[] sizes = new long[filters];
    for (int at = 0; at < weights.length; ) {
      for (int filter = 0; filter < filters; filter++) {
        for (int end = at + run; at < end; at++) {
          long weight = (long) weights[at] - offsets[filter];
          weights[at] = (float) weight;
          sums[filter] += weight;
          sizes[filter] += Math.abs(weight);
        }
      }
    }
    long heaviest =
        IntStream.range(0, filters)
            .mapToLong(f -> (sizes[f] + Math.abs(sums[f])) / 2)
            .max()
            .orElseThrow();
    if (byColumn && zeros.stream().allMatch(zero -> zero == 0)) {
      return new CentredWeights(Optional.empty(), heaviest);
    }
    // A product packs from any type, and a convolution only from floats.
    Tensor floats = Tensor.of(weights).reshape(codes.shape());
    return new CentredWeights(
        Optional.of(byColumn ? floats.cast(DataType.INT16) : floats), heaviest);
  }
}
