package io.benday.transforms.recompute;

import io.benday.ir.Node;
import io.benday.ir.Recomputation;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Marks the norms for {@code NormOnly} after the patterns have fused them, and before later passes
 * spell them out: the parts inherit the mark. Only until then can a user's marks be told apart.
 */
@Component(service = Transform.class)
public final class MarkRecomputation implements Transform {
  @Override
  public String name() {
    return "MarkRecomputation";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.PLACE);
  }

  @Override
  public void apply(Compilation compilation) {
    if (Mode.of(compilation).orElse(Mode.NONE) != Mode.NORM_ONLY) {
      return;
    }
    Marks.refuseManual(compilation.graph(), Mode.NORM_ONLY);
    for (Node node : compilation.graph().nodes()) {
      if (Marks.isNorm(node) && !Marks.isCheckpoint(node)) {
        node.setSettings(node.settings().withRecomputation(Recomputation.RECOMPUTE));
      }
    }
  }
}
