package io.benday.pass;

import io.benday.op.OpSpecialist;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A local rewrite. A pattern says what it looks for and proposes a replacement; only the {@link
 * PatternDriver} edits the graph.
 *
 * <p>Patterns run once while input dimensions are still open, and again for each set of fed shapes.
 * One that makes new weights should ask nothing of activations' shapes, so that it fires in the
 * first run and all plans share its result.
 */
@ConsumerType
public interface Pattern extends OpSpecialist {
  /** Returns the lowest level that includes this pattern. */
  PatternLevel level();

  /** Returns what to look for: an op, or a choice of ops, whose node is to be replaced. */
  Matcher root();

  /**
   * Emits a replacement through the patch, or declines. Asking for what is not yet known declines
   * too, as does emitting an op that is not installed.
   */
  Outcome rewrite(Match match, Patch patch);

  /** Returns the name by which users enable and disable it: by default, its class's simple name. */
  @Override
  default String name() {
    return getClass().getSimpleName();
  }
}
