package io.benday.spark.cluster;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.util.Objects.requireNonNull;

import io.benday.session.Gradients;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What tasks send to the driver: gradients, or after local steps only state. Each is a mean over
 * {@code lossWeight} labels, so two combine exactly however the rows were shared.
 */
final class Contribution {
  static final Gradients NONE = new Gradients(Map.of(), Map.of(), 0, 0);

  private static final String GRADIENT = "gradient ";
  private static final String STATE = "state ";
  private static final String SCORE = "score";

  private Contribution() {}

  static byte[] encode(Gradients part) {
    Map<String, Tensor> all = new HashMap<>();
    part.byWeight().forEach((name, tensor) -> all.put(GRADIENT + name, tensor));
    part.state().forEach((name, tensor) -> all.put(STATE + name, tensor));
    all.put(SCORE, Tensor.of(new double[] {part.loss(), part.lossWeight()}));
    return Wire.encode(all);
  }

  private static Gradients decode(byte[] bytes) {
    Map<String, Tensor> all = Wire.decode(bytes);
    Tensor score = requireNonNull(all.get(SCORE));
    return new Gradients(
        under(GRADIENT, all), under(STATE, all), score.getDouble(0), score.getDouble(1));
  }

  private static Map<String, Tensor> under(String prefix, Map<String, Tensor> all) {
    Map<String, Tensor> found = new HashMap<>();
    all.forEach(
        (name, tensor) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), tensor);
          }
        });
    return found;
  }

  /** Returns the weighted mean of encoded parts. Its rounding depends on their order. */
  static Gradients mean(List<byte[]> parts) {
    Gradients mean = NONE;
    for (byte[] encoded : parts) {
      Gradients part = decode(encoded);
      if (mean.lossWeight() == 0) {
        mean = part;
      } else if (part.lossWeight() > 0) {
        double weight = mean.lossWeight() + part.lossWeight();
        double share = part.lossWeight() / weight;
        mean =
            new Gradients(
                blend(mean.byWeight(), part.byWeight(), share),
                blend(mean.state(), part.state(), share),
                blend(mean.loss(), part.loss(), share),
                weight);
      }
    }
    return mean;
  }

  private static Map<String, Tensor> blend(
      Map<String, Tensor> mean, Map<String, Tensor> added, double share) {
    Map<String, Tensor> blended = new HashMap<>();
    mean.forEach(
        (name, tensor) -> blended.put(name, blend(tensor, requireNonNull(added.get(name)), share)));
    return blended;
  }

  /** Overwrites the mean. Integers count steps or random draws, so the furthest stands. */
  private static Tensor blend(Tensor mean, Tensor added, double share) {
    if (mean.dataType() == DataType.FLOAT32) {
      MemorySegment values = mean.bytes();
      MemorySegment others = added.bytes();
      for (long index = 0; index < mean.size(); index++) {
        double blended =
            blend(
                values.getAtIndex(JAVA_FLOAT, index), others.getAtIndex(JAVA_FLOAT, index), share);
        values.setAtIndex(JAVA_FLOAT, index, (float) blended);
      }
      return mean;
    }
    for (long index = 0; index < mean.size(); index++) {
      if (mean.dataType().isFloating()) {
        mean.setDouble(index, blend(mean.getDouble(index), added.getDouble(index), share));
      } else {
        mean.setLong(index, Math.max(mean.getLong(index), added.getLong(index)));
      }
    }
    return mean;
  }

  /** Equal values stay as they are, the infinities of a mask too. */
  private static double blend(double mean, double added, double share) {
    return mean == added ? mean : mean + (added - mean) * share;
  }
}
