package io.benday.op;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.tensor.Datum;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Makes subgraphs ready to run on a device. The session implements it, for its {@link Evaluator}.
 */
@ProviderType
public interface SubgraphCompiler {
  /** Binds a subgraph of a node to the data of the node's captures. */
  Subgraph open(Node owner, Graph subgraph, List<Datum> captured);
}
