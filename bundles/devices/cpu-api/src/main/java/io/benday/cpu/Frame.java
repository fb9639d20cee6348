package io.benday.cpu;

import io.benday.remote.RemoteMemory;
import io.benday.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One node's memory during one run. Outputs and scratch start with leftovers in them, and overlap
 * no input unless the kernel {@linkplain CpuKernel#mayOverwrite allows it}. Only the thread that
 * runs the routine calls these methods: tasks are given the spans.
 */
@ProviderType
public interface Frame {
  /** A part of a routine's work, which touches no memory that another part writes. */
  @FunctionalInterface
  @ConsumerType
  interface Task {
    /**
     * Does one part.
     *
     * @param index from 0 to below the count that {@link Frame#parallel} was given
     * @param scratch the task's own while it runs, with leftovers in it and the room that {@link
     *     Setup#reserveTaskScratch} asked for
     */
    void run(int index, float[] scratch);
  }

  /** Returns an input, to be read only. Elements of another type are converted to floats. */
  Span input(int index);

  /** Returns a dense input in its own element type, and without loading it if it is mapped. */
  Tensor tensor(int index);

  /** Returns where to write an output, dense and in row-major order. */
  Span output(int index);

  /** Returns the memory that {@link Setup#reserveScratch} asked for. */
  Span scratch();

  /** Returns the session's remote buffers. */
  RemoteMemory remote();

  /**
   * Runs tasks {@code 0} to {@code count - 1} and waits for them. Which thread runs which varies,
   * so for results to repeat bit for bit, what each task does must follow from shapes alone.
   */
  void parallel(int count, Task task);
}
