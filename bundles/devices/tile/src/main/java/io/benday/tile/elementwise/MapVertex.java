package io.benday.tile.elementwise;

import io.benday.tensor.Tensor;
import io.benday.tile.Target;
import io.benday.tile.Vertex;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies a formula along stretches of a tile's memory. For each stretch it has a field for the
 * result, and then one for each operand that it fetches. A field that is shorter than the result
 * repeats by the stretch's pattern.
 */
record MapVertex(Job job, Formula formula, List<Source> sources) implements Vertex {
  /**
   * Where an operand comes from.
   *
   * @param constant its value, if the vertex holds that itself
   */
  record Source(boolean isResult, @Nullable Tensor constant) {
    boolean isFetched() {
      return !isResult && constant == null;
    }
  }

  boolean isInPlace() {
    return !sources.isEmpty() && sources.getFirst().isResult();
  }

  @Override
  public String kind() {
    return isInPlace() ? job.kind() + "InPlace" : job.kind();
  }

  @Override
  public void compute(List<Tensor> fields) {
    Iterator<Tensor> next = fields.iterator();
    for (Pattern stretch : job.stretches()) {
      Tensor result = next.next();
      List<Lane> operands = new ArrayList<>(sources.size());
      for (Source source : sources) {
        Tensor constant = source.constant();
        Tensor data = constant != null ? constant : source.isResult() ? result : next.next();
        operands.add(new Lane(data, (int) stretch.inner(), (int) result.size()));
      }
      formula.arithmetic().apply(operands, result);
    }
  }

  @Override
  public long cycles(Target target) {
    return job.cycles();
  }

  @Override
  public boolean usesAllWorkers() {
    return job.usesAllWorkers();
  }
}
