package io.benday.op;

import io.benday.tensor.Datum;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** A node's subgraph with its captures bound, good for one run of the node. */
@ProviderType
public interface Subgraph {
  /**
   * Returns the data of the subgraph's outputs, which may share memory with what it was given.
   *
   * @param inputs a datum for each input that has no default data
   */
  List<Datum> run(List<Datum> inputs);
}
