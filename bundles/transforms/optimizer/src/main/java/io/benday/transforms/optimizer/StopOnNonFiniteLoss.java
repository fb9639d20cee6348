package io.benday.transforms.optimizer;

import io.benday.ir.Graph;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.TrainingGoal;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Makes a step fail if its loss is NaN or infinite. A run that fails writes no update. */
@Component(service = Transform.class)
public final class StopOnNonFiniteLoss implements Transform {
  private static final Option<Boolean> ENABLED = Option.flag("stopOnNonFiniteLoss", false);

  @Override
  public String name() {
    return "StopOnNonFiniteLoss";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.OPTIMIZER);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(ENABLED);
  }

  @Override
  public void apply(Compilation compilation) {
    TrainingGoal goal = compilation.training().orElse(null);
    if (goal != null
        && goal.part() != TrainingGoal.Part.APPLY
        && compilation.options().get(ENABLED)) {
      Graph.Output loss = compilation.graph().findOutput(goal.unscaledLoss()).orElseThrow();
      compilation
          .emitter(Settings.DEFAULT.withRole(Role.UPDATE))
          .op(RequireFiniteLoss.ID, loss.value())
          .output();
    }
  }
}
