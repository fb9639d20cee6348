package io.benday.devices.reference;

import io.benday.tensor.ElementMap;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;

/** Cells that no strides describe, such as a concatenation's: each has its own address. */
final class ListedCells implements Cells {
  final Buffer[] buffers;
  final int[] indices;

  /** For each cell, the number of the write that left the value there, or 0. */
  final int[] since;

  ListedCells(long size) {
    this.buffers = new Buffer[Math.toIntExact(size)];
    this.indices = new int[buffers.length];
    this.since = new int[buffers.length];
  }

  /** Puts other cells among these, where a placement says. */
  void place(Cells part, ElementMap placement) {
    ListedCells source = part.listed();
    PrimitiveIterator.OfLong places = placement.indices();
    for (int cell = 0; places.hasNext(); cell++) {
      take((int) places.nextLong(), source, cell);
    }
  }

  @Override
  public ListedCells listed() {
    return this;
  }

  @Override
  public Cells view(ElementMap map) {
    ListedCells view = new ListedCells(map.shape().size());
    PrimitiveIterator.OfLong picked = map.indices();
    for (int cell = 0; picked.hasNext(); cell++) {
      view.take(cell, this, (int) picked.nextLong());
    }
    return view;
  }

  @Override
  public Optional<Buffer.Write> spoiler() {
    for (int cell = 0; cell < buffers.length; cell++) {
      Buffer.Write write = buffers[cell].lastWriteTo(indices[cell]);
      if (write != null && write.number() > since[cell]) {
        return Optional.of(write);
      }
    }
    return Optional.empty();
  }

  @Override
  public Tensor read(TensorType type) {
    Tensor data = Tensor.zeros(type);
    for (int cell = 0; cell < buffers.length; cell++) {
      data.copyFrom(cell, buffers[cell].data(), indices[cell], 1);
    }
    return data;
  }

  @Override
  public Cells overwrite(Tensor data, Buffer.Write write) {
    if (!isWritable()) {
      return Cells.of(data, false);
    }
    ListedCells written = new ListedCells(buffers.length);
    for (int cell = 0; cell < buffers.length; cell++) {
      buffers[cell].set(indices[cell], data, cell, write);
      written.take(cell, this, cell);
    }
    Arrays.fill(written.since, write.number());
    return written;
  }

  private boolean isWritable() {
    Map<Buffer, BitSet> taken = new HashMap<>();
    for (int cell = 0; cell < buffers.length; cell++) {
      BitSet seen = taken.computeIfAbsent(buffers[cell], _ -> new BitSet());
      if (buffers[cell].isPadding || seen.get(indices[cell])) {
        return false;
      }
      seen.set(indices[cell]);
    }
    return true;
  }

  private void take(int cell, ListedCells source, int sourceCell) {
    buffers[cell] = source.buffers[sourceCell];
    indices[cell] = source.indices[sourceCell];
    since[cell] = source.since[sourceCell];
  }
}
