package io.benday.devices.cpu.plan;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Setup;
import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.CacheLines;
import io.benday.ir.Node;
import io.benday.tensor.ElementMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers a kernel while it prepares one node, and notes the scratch that it asks for. */
final class KernelSetup implements Setup {
  private record Form(Class<?> kernel, Object form) {}

  long scratchFloats;
  long taskScratchFloats;

  private final CpuBackend backend;
  private final CpuKernel kernel;
  private final Node node;
  private final List<@Nullable Place> inputs;

  KernelSetup(CpuBackend backend, CpuKernel kernel, Node node, List<@Nullable Place> inputs) {
    this.backend = backend;
    this.kernel = kernel;
    this.node = node;
    this.inputs = inputs;
  }

  /** Returns a view's map as counted from its first element. */
  static ElementMap fromFirstElement(ElementMap view) {
    long[] strides = IntStream.range(0, view.shape().rank()).mapToLong(view::stride).toArray();
    return view.isContiguous()
        ? ElementMap.dense(view.shape())
        : ElementMap.of(view.shape(), 0, strides);
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public ElementMap layout(int input) {
    ElementMap view = Objects.requireNonNull(inputs.get(input), "the input is left out").view();
    return view == null ? ElementMap.dense(shape(input)) : fromFirstElement(view);
  }

  @Override
  public int threads() {
    return backend.workers.threads();
  }

  @Override
  public void reserveScratch(long floats) {
    scratchFloats = Math.max(scratchFloats, floats);
  }

  @Override
  public void reserveTaskScratch(long floats) {
    taskScratchFloats = Math.max(taskScratchFloats, floats);
  }

  @Override
  public Optional<Span> pack(int input, Object form, long size, BiConsumer<Span, Span> packer) {
    return findKnown(input)
        .flatMap(
            constant ->
                backend.weights.get(
                    constant,
                    new Form(kernel.getClass(), form),
                    CacheLines.FIRST + size,
                    () -> {
                      float[] packed = new float[CacheLines.FIRST + (int) size];
                      packer.accept(
                          new Span(constant.toFloatArray(), 0), new Span(packed, CacheLines.FIRST));
                      return packed;
                    }))
        .map(packed -> new Span(packed, CacheLines.FIRST));
  }
}
