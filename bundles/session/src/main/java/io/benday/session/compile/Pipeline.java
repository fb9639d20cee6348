package io.benday.session.compile;

import io.benday.error.BendayException;
import io.benday.error.RunCancelledException;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.session.PassObserver;
import io.benday.session.compile.PassVerifier.Scrutiny;
import java.util.List;

/** Runs phases on one compilation's graph. */
final class Pipeline {
  private final Compilation compilation;
  private final PassOrder order;
  private final PassVerifier verifier;

  Pipeline(Compilation compilation, PassOrder order, PassVerifier verifier) {
    this.compilation = compilation;
    this.order = order;
    this.verifier = verifier;
  }

  void run(
      List<Phase> phases, Scrutiny scrutiny, PassObserver observer, Runnable cancellationCheck) {
    for (Phase phase : phases) {
      for (Pass pass : order.of(phase)) {
        cancellationCheck.run();
        run(pass, scrutiny);
        if (scrutiny != Scrutiny.AT_THE_END) {
          pass.check(verifier, "in phase " + phase);
        }
        observer.afterPass(pass.name(), phase, compilation.graph());
      }
    }
    if (scrutiny == Scrutiny.AT_THE_END) {
      verifier.checkAfter("a pass", "while compiling");
    }
  }

  /** A pass that fails on an invalid graph may have been handed it by another. */
  private void run(Pass pass, Scrutiny scrutiny) {
    try {
      pass.run(compilation, scrutiny);
    } catch (RunCancelledException e) {
      throw e;
    } catch (BendayException e) {
      boolean standsAlone = scrutiny != Scrutiny.AT_THE_END && pass instanceof Pass.OfTransform;
      throw standsAlone || verifier.fault().isEmpty() ? e : new PassVerifier.InvalidGraph(e);
    }
  }
}
