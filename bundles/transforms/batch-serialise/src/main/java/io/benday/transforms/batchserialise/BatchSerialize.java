package io.benday.transforms.batchserialise;

import io.benday.error.InvalidInputException;
import io.benday.op.OpSpecialist;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Runs a graph on one slice of the batch after another, so that only one slice's activations are
 * alive at a time. It comes after differentiation, so a slice's backward pass follows its forward
 * pass at once, and the weights' gradients are summed as the slices go by.
 */
@Component(service = Transform.class)
public final class BatchSerialize implements Transform, OpSpecialist {
  private static final Option<Long> FACTOR =
      Option.integer("batchSerializationSettings.factor", 0, 0);
  private static final Option<Long> SHORT_FACTOR = Option.integer("batchSerializationFactor", 0, 0);

  @Override
  public String name() {
    return "BatchSerialize";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SIMPLIFY);
  }

  @Override
  public Set<String> follows() {
    return Set.of("Decompose", "ConstantFolding", "DecomposeSum", "MergeDuplicateOps", "Prune");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(FACTOR, SHORT_FACTOR);
  }

  @Override
  public void apply(Compilation compilation) {
    Batch.of(compilation.graph(), factor(compilation.options()))
        .ifPresent(
            batch -> {
              Ways ways = new Ways(compilation.ops(), this, batch);
              MeanLosses.separate(compilation, ways);
              Division division = new Division(compilation.graph(), batch, ways);
              new Slicer(compilation, batch, division).slice();
            });
  }

  private static long factor(Options options) {
    long full = options.get(FACTOR);
    long brief = options.get(SHORT_FACTOR);
    if (full != 0 && brief != 0 && full != brief) {
      throw new InvalidInputException(
          "'%s' and '%s' are one option, but are %d and %d; give only one"
              .formatted(FACTOR.name(), SHORT_FACTOR.name(), full, brief));
    }
    return Math.max(full, brief);
  }
}
