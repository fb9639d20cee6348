package io.benday.session;

import io.benday.ir.Graph;
import io.benday.pass.Phase;
import org.osgi.annotation.versioning.ConsumerType;

/** Looks at a graph between the passes that {@link Benday#prepare} runs. */
@FunctionalInterface
@ConsumerType
public interface PassObserver {
  /** The name under which the pattern driver is reported. */
  String PATTERNS = "Patterns";

  /** Looks at nothing. */
  PassObserver NONE = (_, _, _) -> {};

  /**
   * Is called after each pass, on the compiling thread. It must neither edit nor keep the graph.
   *
   * @param pass a transform's name, or {@link #PATTERNS}
   */
  void afterPass(String pass, Phase phase, Graph graph);
}
