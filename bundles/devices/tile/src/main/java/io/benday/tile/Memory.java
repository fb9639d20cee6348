package io.benday.tile;

import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the tiles hold: for each live variable, a chunk on each tile that it is mapped to. */
final class Memory {
  private final List<Variable> variables;
  private final @Nullable Tensor[] @Nullable [] chunks;

  Memory(List<Variable> variables) {
    this.variables = variables;
    this.chunks = new Tensor[variables.size()][];
  }

  /** A chunk comes to life, as zeros, when it is first touched. */
  Tensor chunk(int variable, int chunk) {
    @Nullable Tensor[] held = chunks[variable];
    if (held == null) {
      held = new Tensor[variables.get(variable).mapping().chunkTiles.length];
      chunks[variable] = held;
    }
    Tensor data = held[chunk];
    if (data == null) {
      Variable owner = variables.get(variable);
      data = Tensor.zeros(TensorType.of(owner.type, owner.mapping().chunkSize(chunk)));
      held[chunk] = data;
    }
    return data;
  }

  void free(Variable variable) {
    chunks[variable.number] = null;
  }
}
