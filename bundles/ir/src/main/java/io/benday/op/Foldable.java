package io.benday.op;

import io.benday.ir.Value;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An op that may become simpler once its operands' types are known, though their data is not: Shape
 * becomes a constant, and a Cast to the same type becomes its input.
 */
@ConsumerType
public interface Foldable {
  /** Returns a simpler value for each of the node's outputs, or an empty list to keep the node. */
  List<Value> fold(Expansion expansion);
}
