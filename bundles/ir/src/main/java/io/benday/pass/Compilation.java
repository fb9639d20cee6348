package io.benday.pass;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Settings;
import io.benday.op.Emitter;
import io.benday.op.OpCatalog;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import java.util.Optional;
import java.util.OptionalInt;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The graph that is being compiled, and what it is being compiled for. It is for the compiling
 * thread, and a pass must not keep it.
 */
@ProviderType
public interface Compilation {
  /** Returns the graph itself, which a transform edits. */
  Graph graph();

  /** Returns the ops of the one registry snapshot that the whole compilation uses. */
  OpCatalog ops();

  /**
   * Returns the session's options, which a pass reads with the {@link Option}s that it declares.
   */
  Options options();

  /** Returns the user's choice of rewrites. An optional transform asks it whether to run. */
  Patterns patterns();

  /** Returns what to train, or nothing for inference. */
  Optional<TrainingGoal> training();

  /**
   * Returns how many micro-batches a step feeds the graph in a row. It is empty for a graph that
   * always runs alone, and so is never pipelined.
   */
  default OptionalInt pipelineDepth() {
    return OptionalInt.empty();
  }

  /** Returns the name of the device that is to run the graph, such as {@code cpu}. */
  String deviceName();

  /** Returns whether the device has a kernel of its own for a node, which is then kept whole. */
  boolean deviceHasKernel(Node node);

  /** Returns an emitter whose nodes get these settings, and no name. */
  default Emitter emitter(Settings settings) {
    return new Emitter(ops(), graph(), settings, "");
  }

  /** Returns an emitter for nodes that take another's place, with its settings and name. */
  default Emitter emitterFor(Node replaced) {
    return new Emitter(ops(), graph(), replaced.settings(), replaced.name());
  }
}
