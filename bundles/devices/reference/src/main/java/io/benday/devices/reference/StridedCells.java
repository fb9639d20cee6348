package io.benday.devices.reference;

import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.Optional;
import java.util.PrimitiveIterator;

/**
 * Cells that one map finds in one buffer.
 *
 * @param since the number of the write that left the value there, or 0
 */
record StridedCells(Buffer buffer, ElementMap map, int since) implements Cells {
  @Override
  public ListedCells listed() {
    ListedCells listed = new ListedCells(map.shape().size());
    Arrays.fill(listed.buffers, buffer);
    Arrays.fill(listed.since, since);
    PrimitiveIterator.OfLong indices = map.indices();
    Arrays.setAll(listed.indices, _ -> Math.toIntExact(indices.nextLong()));
    return listed;
  }

  @Override
  public Cells view(ElementMap outer) {
    return map.then(outer)
        .<Cells>map(both -> new StridedCells(buffer, both, since))
        .orElseGet(() -> listed().view(outer));
  }

  @Override
  public Optional<Buffer.Write> spoiler() {
    return buffer.isUnchangedSince(since) ? Optional.empty() : listed().spoiler();
  }

  @Override
  public Tensor read(TensorType type) {
    if (isWholeBuffer()) {
      return buffer.lend().reshape(type.shape());
    }
    Tensor data = Tensor.zeros(type);
    map.gather(buffer.data(), data);
    return data;
  }

  @Override
  public Cells overwrite(Tensor data, Buffer.Write write) {
    if (!isWholeBuffer()) {
      return listed().overwrite(data, write);
    }
    buffer.setAll(data, write);
    return new StridedCells(buffer, map, write.number());
  }

  private boolean isWholeBuffer() {
    return map.shape().size() == buffer.data().size() && map.isContiguous();
  }
}
