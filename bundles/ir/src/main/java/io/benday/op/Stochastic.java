package io.benday.op;

import io.benday.ir.Value;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An op that draws random numbers. Before it is differentiated or run, a transform replaces it by
 * pure ops that compute the numbers from a key. They are thus the same on every device, and when
 * they are recomputed. Such an op is not {@linkplain OpDefinition#isPure pure} itself.
 */
@ConsumerType
public interface Stochastic {
  /**
   * Returns a value for each of the node's outputs.
   *
   * @param key emits an int64 vector that differs for each node and each run, for {@code
   *     io.benday::UniformNoise} to turn into numbers. A node that draws none leaves it uncalled.
   * @param training whether the graph is compiled for training
   */
  List<Value> draw(Expansion expansion, Supplier<Value> key, boolean training);
}
