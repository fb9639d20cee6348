package io.benday.devices.cpu.plan;

import io.benday.device.MemorySample;
import io.benday.device.Plan;
import io.benday.device.RunContext;
import io.benday.error.RunFailedException;
import io.benday.ir.Value;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;

/**
 * A list of steps over planned memory. A steady run allocates little but its results.
 *
 * @param firstWriter the steps from this one on write the state: see {@link StateWrites}
 */
record CpuPlan(
    CpuBackend backend,
    List<Step> steps,
    int firstWriter,
    MemoryPlan memory,
    List<Place> outputs,
    List<Update> updates,
    SortedMap<Integer, RemoteBuffer> remoteBuffers)
    implements Plan {

  /** A state, and the type and place of the value that it takes. */
  record Update(Value target, ValueType type, Place value) {}

  @Override
  public List<Datum> run(List<Datum> inputs, RunContext context) {
    Workspace workspace = backend.borrowWorkspace();
    try {
      Run run = new Run(backend, context, workspace, memory);
      for (int index = 0; index < inputs.size(); index++) {
        run.slots[index] = inputs.get(index);
      }
      for (int index = 0; index < firstWriter; index++) {
        context.checkCancelled();
        runStep(index, run);
      }
      List<Datum> results = new ArrayList<>(outputs.size());
      outputs.forEach(output -> results.add(context.handOut(output.datum(run))));
      if (firstWriter < steps.size() || !updates.isEmpty()) {
        writeState(run);
      }
      return results;
    } finally {
      backend.returnWorkspace(workspace);
    }
  }

  private void runStep(int index, Run run) {
    Step step = steps.get(index);
    if (run.context.isProfiling()) {
      long start = System.nanoTime();
      step.run(run);
      run.context.record(step.node(), step.kernelName(), System.nanoTime() - start);
    } else {
      step.run(run);
    }
    for (Storage.Slot slot : memory.dying().get(index)) {
      run.slots[slot.index()] = null;
    }
  }

  /** All that can fail, allocating the state included, comes before the first write. */
  private void writeState(Run run) {
    Tensor[] targets = new Tensor[updates.size()];
    Tensor[] values = new Tensor[updates.size()];
    for (int index = 0; index < targets.length; index++) {
      Update update = updates.get(index);
      targets[index] = run.context.state().writable(update.target);
      Datum value = update.value.datum(run);
      if (!(value instanceof Tensor tensor) || !tensor.type().equals(targets[index].type())) {
        throw new RunFailedException(
            update.target + " cannot be updated with data of type " + value.type());
      }
      // Outside the arena, a value may share its memory with a state that is written first.
      values[index] = update.value.storage() instanceof Storage.Block ? tensor : tensor.copy();
    }
    for (Step writer : steps.subList(firstWriter, steps.size())) {
      writer.touches().stream()
          .filter(Storage.Stored.class::isInstance)
          .forEach(state -> state.datum(run));
    }
    run.context.checkCancelled();
    for (int index = firstWriter; index < steps.size(); index++) {
      runStep(index, run);
    }
    run.parallel(
        targets.length,
        (index, _) -> targets[index].copyFrom(0, values[index], 0, values[index].size()));
  }

  @Override
  public long peakBytes() {
    return memory.peakBytes(backend.workers.threads());
  }

  @Override
  public List<MemorySample> memoryOverSchedule() {
    int threads = backend.workers.threads();
    return IntStream.range(0, steps.size())
        .mapToObj(step -> new MemorySample(steps.get(step).node(), memory.bytesAt(step, threads)))
        .toList();
  }
}
