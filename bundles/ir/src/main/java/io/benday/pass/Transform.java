package io.benday.pass;

import io.benday.plugin.Extension;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** A pass over the whole graph. It must leave the graph valid, with every type up to date. */
@ConsumerType
public interface Transform extends Extension {
  /**
   * Returns the phases in which it runs. The first two run once before input shapes are known, and
   * again for each set of shapes, so a transform there must bear being repeated.
   */
  Set<Phase> phases();

  /** Names the transforms that run before this one, where they are installed in the same phase. */
  default Set<String> follows() {
    return Set.of();
  }

  /** Edits the graph, or leaves it where the options or the device make this pass needless. */
  void apply(Compilation compilation);
}
