package io.benday.session.compile;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.pass.Compilation;
import io.benday.pass.Patterns;
import io.benday.pass.TrainingGoal;
import io.benday.plugin.Options;
import java.util.Optional;
import java.util.OptionalInt;

/** One compilation, as passes see it. */
record GraphCompilation(
    Graph graph, Target target, Optional<TrainingGoal> training, OptionalInt pipelineDepth)
    implements Compilation {
  @Override
  public OpCatalog ops() {
    return target.ops();
  }

  @Override
  public Options options() {
    return target.configuration().options();
  }

  @Override
  public Patterns patterns() {
    return target.configuration().patterns();
  }

  @Override
  public String deviceName() {
    return target.deviceName();
  }

  @Override
  public boolean deviceHasKernel(Node node) {
    return target.backend().hasKernel(node);
  }
}
