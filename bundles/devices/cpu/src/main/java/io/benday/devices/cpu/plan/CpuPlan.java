package io.benday.devices.cpu.plan;

import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.error.RunFailedException;
import io.benday.ir.Value;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;

/** A list of steps over planned memory. A steady run allocates little but its results. */
record CpuPlan(
    CpuBackend backend,
    List<Step> steps,
    MemoryPlan memory,
    List<Place> outputs,
    List<Update> updates)
    implements Plan {

  record Update(Value target, Place value) {}

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    Workspace workspace = backend.borrowWorkspace();
    try {
      Run run = new Run(backend, context, workspace, memory);
      for (int index = 0; index < inputs.size(); index++) {
        run.slots[index] = inputs.get(index);
      }
      runSteps(run);
      List<Datum> results = new ArrayList<>(outputs.size());
      outputs.forEach(output -> results.add(output.datum(run).copy()));
      applyUpdates(run);
      return results;
    } finally {
      backend.returnWorkspace(workspace);
    }
  }

  private void runSteps(Run run) {
    boolean profiling = run.context.isProfiling();
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      run.context.checkCancelled();
      long start = profiling ? System.nanoTime() : 0;
      step.run(run);
      if (profiling) {
        run.context.record(step.node(), step.kernelName(), System.nanoTime() - start);
      }
      for (Storage.Slot slot : memory.dying().get(index)) {
        run.slots[slot.index()] = null;
      }
    }
  }

  /** All that can fail comes before the first write. */
  private void applyUpdates(Run run) {
    if (updates.isEmpty()) {
      return;
    }
    Tensor[] targets = new Tensor[updates.size()];
    Tensor[] values = new Tensor[updates.size()];
    for (int index = 0; index < targets.length; index++) {
      Update update = updates.get(index);
      targets[index] = run.context.state().of(update.target);
      Datum value = update.value.datum(run);
      if (!(value instanceof Tensor tensor) || !tensor.type().equals(targets[index].type())) {
        throw new RunFailedException(
            update.target + " cannot be updated with data of type " + value.type());
      }
      // Outside the arena, a value may share its memory with a state that is written first.
      values[index] = update.value.storage() instanceof Storage.Block ? tensor : tensor.copy();
    }
    run.context.checkCancelled();
    run.parallel(
        targets.length,
        (index, _) -> targets[index].copyFrom(0, values[index], 0, values[index].size()));
  }

  @Override
  public long peakBytes() {
    return memory.peakBytes(backend.workers.threads());
  }
}
