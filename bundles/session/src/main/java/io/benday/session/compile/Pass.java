package io.benday.session.compile;

import io.benday.error.BendayException;
import io.benday.error.RunFailedException;
import io.benday.internal.plugin.Blame;
import io.benday.pass.Compilation;
import io.benday.pass.PatternDriver;
import io.benday.pass.Transform;
import io.benday.plugin.Registry;
import io.benday.session.PassObserver;
import io.benday.session.compile.PassVerifier.Scrutiny;

/** One step of a phase. */
sealed interface Pass {
  String name();

  /** Edits the graph. Any error comes out typed. */
  void run(Compilation compilation, Scrutiny scrutiny);

  /** Blames this pass if the graph is not valid. */
  default void check(PassVerifier verifier, String when) {
    verifier.checkAfter("pass " + name(), when);
  }

  record OfTransform(Transform transform, Blame blame) implements Pass {
    OfTransform(Transform transform, Registry registry) {
      this(transform, new Blame(registry, "transform", transform));
    }

    @Override
    public String name() {
      return transform.name();
    }

    @Override
    public void run(Compilation compilation, Scrutiny scrutiny) {
      blame.run(null, () -> transform.apply(compilation));
    }

    @Override
    public void check(PassVerifier verifier, String when) {
      verifier.checkAfter(blame, when);
    }
  }

  record OfPatterns() implements Pass {
    @Override
    public String name() {
      return PassObserver.PATTERNS;
    }

    @Override
    public void run(Compilation compilation, Scrutiny scrutiny) {
      PassVerifier verifier = new PassVerifier(compilation);
      Registry registry = compilation.ops().registry();
      try {
        PatternDriver.run(
            compilation,
            (pattern, root, _) -> {
              // Benday's own fire too often for the whole graph to be checked each time.
              if (scrutiny == Scrutiny.EACH_REWRITE && !Blame.isBuiltIn(pattern)) {
                verifier.checkAfter(new Blame(registry, "pattern", pattern), "at " + root);
              }
            });
      } catch (BendayException e) {
        throw e;
      } catch (RuntimeException e) {
        throw new RunFailedException("the pattern driver failed with " + e, e);
      }
    }
  }

  /** Without in-placing, nothing would make a file's or a pass's marks safe. */
  record ErasingMarks() implements Pass {
    @Override
    public String name() {
      return "EraseInPlaceMarks";
    }

    @Override
    public void run(Compilation compilation, Scrutiny scrutiny) {
      compilation
          .graph()
          .nodes()
          .forEach(node -> node.setSettings(node.settings().withoutInPlace()));
    }
  }
}
