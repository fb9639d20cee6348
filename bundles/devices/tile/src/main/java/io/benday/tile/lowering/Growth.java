package io.benday.tile.lowering;

import io.benday.tile.Sequence;
import io.benday.tile.TileTensor;
import org.osgi.annotation.versioning.ProviderType;

/** One node that is being lowered to tiles. */
@ProviderType
public interface Growth extends Site {
  /**
   * Returns an input on the node's IPU. A constant that is never asked for, because {@link #known}
   * gives what is needed, takes no memory.
   */
  TileTensor input(int index);

  /** Returns whether the first output may be written over an input, as an in-place mark says. */
  boolean mayOverwrite(int input);

  /** Returns the program to add the node's steps to. */
  Sequence program();
}
