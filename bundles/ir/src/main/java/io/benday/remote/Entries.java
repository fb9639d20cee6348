package io.benday.remote;

import io.benday.error.UnsupportedModelException;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/**
 * One buffer's data. Each entry has two slots: a store fills the spare one, and a commit swaps
 * them, so that undoing a store costs nothing.
 */
final class Entries {
  final TensorType type;
  final int count;
  private final MemorySegment slots;

  /** The entries whose latest data is in their second slot. */
  private final BitSet inSecond = new BitSet();

  /** The entries that have been stored since the last commit. */
  private final BitSet pending = new BitSet();

  Entries(TensorType type, int count, MappedFiles files) {
    if (type.byteSize() > Long.MAX_VALUE / (2L * count)) {
      throw new UnsupportedModelException(
          "a remote buffer of %d entries of %s is too large".formatted(count, type));
    }
    this.type = type;
    this.count = count;
    this.slots = files.allocate(2L * count * type.byteSize());
  }

  /** Returns a larger buffer with the same data, pending stores included. */
  synchronized Entries grownTo(int larger, MappedFiles files) {
    Entries grown = new Entries(type, larger, files);
    grown.slots.copyFrom(slots);
    grown.inSecond.or(inSecond);
    grown.pending.or(pending);
    return grown;
  }

  /** Returns the memory of an entry's latest data, which a later store may reuse. */
  synchronized Tensor latest(int entry) {
    long slot = 2L * entry + (inSecond.get(entry) ? 1 : 0);
    return Tensor.wrap(type, slots.asSlice(slot * type.byteSize(), type.byteSize()));
  }

  synchronized void load(int entry, Tensor into) {
    into.bytes().copyFrom(latest(entry).bytes());
  }

  synchronized void store(int entry, Tensor data) {
    if (!pending.get(entry)) {
      pending.set(entry);
      inSecond.flip(entry);
    }
    latest(entry).bytes().copyFrom(data.bytes());
  }

  /** Keeps or undoes the pending stores. */
  synchronized void settle(boolean keep) {
    if (!keep) {
      inSecond.xor(pending);
    }
    pending.clear();
  }
}
