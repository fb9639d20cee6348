package io.benday.cpu;

import io.benday.op.Operands;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.osgi.annotation.versioning.ProviderType;

/** What a kernel may ask of the device while it prepares a node. */
@ProviderType
public interface Setup extends Operands {
  /** Returns an output's shape, every dimension of which is known. */
  default Shape outputShape(int output) {
    return node().output(output).shape();
  }

  /**
   * Returns where an input's elements lie, counted from its {@link Span}: dense, unless the kernel
   * {@linkplain CpuKernel#readsStrided reads it strided}.
   */
  ElementMap layout(int input);

  /** Returns how many threads share the tasks of {@link Frame#parallel}. */
  int threads();

  /** Asks that {@link Frame#scratch} have room for that many floats. */
  void reserveScratch(long floats);

  /** Asks that each task's own scratch have room for that many floats. */
  void reserveTaskScratch(long floats);

  /**
   * Rearranges a constant input, once for all of the session's plans.
   *
   * @param form tells apart different packings of one constant, by {@code equals}
   * @param packer takes the dense elements, and fills {@code size} floats, which start as zeros
   * @return nothing if the input is no constant, or the session's budget for packing is spent
   */
  Optional<Span> pack(int input, Object form, long size, BiConsumer<Span, Span> packer);
}
