package io.benday.session.compile;

import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.session.PassObserver;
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
      List<Phase> phases, boolean verifyEach, PassObserver observer, Runnable cancellationCheck) {
    for (Phase phase : phases) {
      for (PassOrder.Pass pass : order.of(phase)) {
        cancellationCheck.run();
        pass.run(compilation);
        observer.afterPass(pass.name(), phase, compilation.graph());
        if (verifyEach) {
          verifier.checkAfter(pass.description() + ", in phase " + phase + ",");
        }
      }
    }
    if (!verifyEach) {
      verifier.checkAfter("a pass");
    }
  }
}
