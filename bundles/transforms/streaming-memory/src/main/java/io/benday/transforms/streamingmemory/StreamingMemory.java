package io.benday.transforms.streamingmemory;

import io.benday.internal.compiler.TensorLocations;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Loads each off-chip weight or state just before it is read, and stores its next data as soon as
 * that is computed. It runs after the device has fused, so results are the same bit for bit.
 */
@Component(service = Transform.class)
public final class StreamingMemory implements Transform {
  @Override
  public String name() {
    return "StreamingMemory";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.STREAMING);
  }

  @Override
  public List<Option<?>> options() {
    return TensorLocations.OPTIONS;
  }

  @Override
  public void apply(Compilation compilation) {
    TensorLocations locations = new TensorLocations(compilation.options());
    if (locations.isAnyOffChip()) {
      new Streamer(compilation, locations).stream();
    }
  }
}
