package io.benday.devices.cpu.plan;

import io.benday.cpu.Frame;
import io.benday.cpu.Span;
import io.benday.remote.RemoteMemory;
import io.benday.tensor.Tensor;
import java.util.Objects;

/** A fast step's memory in one run. */
record StepFrame(Step.Fast step, Run run) implements Frame {
  @Override
  public Span input(int index) {
    return place(index).floats(run);
  }

  @Override
  public Tensor tensor(int index) {
    if (!place(index).isDense()) {
      throw new IllegalStateException("input " + index + " is strided, so it is no tensor");
    }
    return (Tensor) place(index).datum(run);
  }

  @Override
  public Span output(int index) {
    return step.outputs().get(index).floats(run);
  }

  @Override
  public Span scratch() {
    return step.scratch().floats(run);
  }

  @Override
  public RemoteMemory remote() {
    return run.context.state().remote();
  }

  @Override
  public void parallel(int count, Task task) {
    run.parallel(count, task);
  }

  private Place place(int index) {
    return Objects.requireNonNull(step.inputs().get(index), "the input is left out");
  }
}
