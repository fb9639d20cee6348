package io.benday.op;

import io.benday.ir.Value;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A loop, which is differentiated by writing its trips out one after another. */
@ConsumerType
public interface Unrollable {
  /**
   * Emits every trip, and returns a value for each of the node's outputs; or an empty list, if the
   * number of trips depends on data or is too large.
   */
  List<Value> unroll(Expansion expansion);
}
