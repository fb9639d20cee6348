package io.benday.testkit;

import io.benday.ir.Graph;
import io.benday.op.Verifier;
import io.benday.pass.Compilation;
import io.benday.pass.Transform;
import java.util.List;

/** Checks a transform as text in, text out. The graph is verified before and after it. */
public final class TransformCheck {
  private final Transform transform;

  private TransformCheck(Transform transform) {
    this.transform = transform;
  }

  /** Starts a check of a transform, which need not be declared as a service. No other pass runs. */
  public static TransformCheck of(Transform transform) {
    return new TransformCheck(transform);
  }

  /** Applies the transform to a graph in the text form. */
  public Rewritten on(String graphText) {
    return on(PlainCompilation.of(graphText));
  }

  /** Applies the transform where it needs options or a device: see {@link PlainCompilation}. */
  public Rewritten on(Compilation compilation) {
    Verifier.verify(compilation.graph(), compilation.ops());
    Graph before = compilation.graph().copy();
    transform.apply(compilation);
    Verifier.verify(compilation.graph(), compilation.ops());
    return new Rewritten(compilation.ops(), before, compilation.graph(), List.of());
  }
}
