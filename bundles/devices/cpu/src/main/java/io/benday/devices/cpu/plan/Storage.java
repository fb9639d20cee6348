package io.benday.devices.cpu.plan;

import io.benday.cpu.Span;
import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Value;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Memory that holds a value, and any views of it. */
sealed interface Storage {
  /** Returns the elements as floats in an array, converting them if they are anything else. */
  Span floats(Run run);

  Datum datum(Run run);

  /** A range of the arena: a fast kernel's result or scratch. */
  final class Block implements Storage {
    final int size;

    /** Set once all lifetimes are known. */
    int offset;

    Block(long size) {
      if (size > FloatNodes.MAX_ELEMENTS) {
        throw new UnsupportedModelException(
            "it needs " + size + " floats in one piece, which is more than an array holds");
      }
      this.size = (int) size;
    }

    @Override
    public Span floats(Run run) {
      return new Span(run.arena, offset);
    }

    @Override
    public Tensor datum(Run run) {
      MemorySegment bytes =
          MemorySegment.ofArray(run.arena)
              .asSlice((long) offset * Float.BYTES, (long) size * Float.BYTES);
      return Tensor.wrap(TensorType.of(DataType.FLOAT32, size), bytes);
    }
  }

  /**
   * An ordinary object that the run holds for a while: an input, or a plain kernel's result.
   *
   * @param bytes what it adds to the plan's peak: 0 for an input, or where the size is not known
   */
  record Slot(int index, long bytes) implements Storage {
    @Override
    public Span floats(Run run) {
      Tensor tensor = (Tensor) datum(run);
      if (tensor.dataType() == DataType.FLOAT32 && inPlace(tensor).isEmpty()) {
        tensor = tensor.copy(); // Mapped data is loaded once, for all of its readers.
        run.slots[index] = tensor;
      }
      return spanOf(tensor);
    }

    @Override
    public Datum datum(Run run) {
      return Objects.requireNonNull(run.slots[index]);
    }
  }

  /** A variable or state, which the session owns. */
  record Stored(Value value) implements Storage {
    @Override
    public Span floats(Run run) {
      return spanOf(datum(run));
    }

    @Override
    public Tensor datum(Run run) {
      return run.context.state().writable(value);
    }
  }

  /** A constant. One in a mapped file is copied to the heap only if a kernel reads it as floats. */
  final class Constant implements Storage {
    private final Tensor data;
    private final WeightCache cache;
    private volatile @Nullable Span kept;

    Constant(Tensor data, WeightCache cache) {
      this.data = data;
      this.cache = cache;
      this.kept = inPlace(data).orElse(null);
    }

    @Override
    public Span floats(Run run) {
      Span span = kept;
      if (span == null) {
        span =
            cache
                .get(data, Constant.class, data.size(), data::toFloatArray)
                .map(copy -> new Span(copy, 0))
                .orElse(null);
        kept = span;
      }
      return span == null ? spanOf(data) : span;
    }

    @Override
    public Tensor datum(Run run) {
      return data;
    }
  }

  private static Span spanOf(Tensor tensor) {
    return inPlace(tensor).orElseGet(() -> new Span(tensor.toFloatArray(), 0));
  }

  private static Optional<Span> inPlace(Tensor tensor) {
    MemorySegment bytes = tensor.bytes();
    return tensor.dataType() == DataType.FLOAT32
            && bytes.address() % Float.BYTES == 0
            && bytes.heapBase().orElse(null) instanceof float[] array
        ? Optional.of(new Span(array, (int) (bytes.address() / Float.BYTES)))
        : Optional.empty();
  }
}
