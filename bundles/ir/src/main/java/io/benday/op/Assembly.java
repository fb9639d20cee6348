package io.benday.op;

import io.benday.tensor.ElementMap;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An op whose inputs lie, whole and unchanged, inside its one output, as in a concatenation. What
 * they leave uncovered is padding. It is the converse of a {@link View}.
 */
@ConsumerType
public interface Assembly extends InPlaceCapable {
  /**
   * Returns where the elements of inputs 0, 1, ... lie in the output. Later inputs only say how to
   * assemble. Each map has its input's shape, and no two elements meet.
   *
   * @return an empty list if this node is no such assembly
   */
  List<ElementMap> placements(Operands operands);

  /** Offers the form that writes nothing, if the node has {@link #placements}. */
  @Override
  default List<Offer> inPlaceForms(Operands operands) {
    return placements(operands).isEmpty()
        ? List.of()
        : InPlaceCapable.asView(operands, DEFAULT_PRIORITY);
  }
}
