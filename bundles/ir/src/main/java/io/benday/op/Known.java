package io.benday.op;

import io.benday.internal.compiler.ShapeFolding;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a value at the border of a subgraph. Equal facts give equal types within it.
 *
 * @param data the elements of a constant that is small enough to be a shape, a count or a flag
 */
public record Known(ValueType type, Optional<Tensor> data) {
  /** Returns that the type is known, and the data is not. */
  public static Known of(ValueType type) {
    return new Known(type, Optional.empty());
  }

  /** Returns a value's type, with its data if it is a small constant. */
  public static Known of(Value value) {
    return new Known(
        value.type(), value.constant().filter(data -> ShapeFolding.isSmall(data.type())));
  }

  /** Makes an input or a capture what this says, so that it turns into a constant if it can. */
  public void applyTo(Graph graph, Value source) {
    source.setType(type);
    data.ifPresent(
        known ->
            graph.replaceUses(source, graph.addConstant(graph.freshName(source.name()), known)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Known known
        && type.equals(known.type)
        && data.isPresent() == known.data.isPresent()
        && (data.isEmpty() || data.get().contentEquals(known.data.orElseThrow()));
  }

  @Override
  public int hashCode() {
    return type.hashCode();
  }
}
