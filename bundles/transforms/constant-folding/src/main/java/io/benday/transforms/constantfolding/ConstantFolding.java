package io.benday.transforms.constantfolding;

import io.benday.ir.Scheduler;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Computes at compile time what does not depend on the inputs' data. Types and constants feed each
 * other (a folded shape settles a Reshape, whose shape then folds), so one sweep in schedule order
 * works out both.
 */
@Component(service = Transform.class)
public final class ConstantFolding implements Transform, OpSpecialist {
  static final String NAME = "ConstantFolding";

  private static final Option<Boolean> ENABLED = Option.flag("enableConstantFolding", true);

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE, Phase.PATTERNS, Phase.SIMPLIFY);
  }

  @Override
  public Set<String> follows() {
    return Set.of("CheckPlacement", "Decompose", "ExpandGradients");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(ENABLED);
  }

  @Override
  public void apply(Compilation compilation) {
    if (compilation.options().get(ENABLED)) {
      Folder folder = new Folder(compilation, this);
      Scheduler.quickSchedule(compilation.graph()).forEach(folder::fold);
    }
  }
}
