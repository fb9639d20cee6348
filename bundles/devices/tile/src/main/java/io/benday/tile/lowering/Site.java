package io.benday.tile.lowering;

import io.benday.op.Operands;
import io.benday.plugin.Options;
import io.benday.tile.TileGraph;
import org.osgi.annotation.versioning.ProviderType;

/** A node, and the IPU that it is laid out on. */
@ProviderType
public interface Site extends Operands {
  /** Returns the graph as the node's IPU sees it. */
  TileGraph graph();

  /** Returns the session's options. */
  Options options();

  /** Returns the name to give the variable that is asked for, or to start those of a node with. */
  String name();
}
