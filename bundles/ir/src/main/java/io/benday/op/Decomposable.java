package io.benday.op;

import io.benday.ir.Value;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** An op that can be spelled in other ops, which then stand in for its kernel and its gradient. */
@ConsumerType
public interface Decomposable {
  /** Emits the other ops, and returns a value for each of the node's outputs. */
  List<Value> decompose(Expansion expansion);
}
