package io.benday.devices.cpu.plan;

import io.benday.cpu.Frame;
import io.benday.device.RunContext;
import io.benday.op.Evaluator;
import io.benday.tensor.Datum;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Tensor;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a plan. */
final class Run {
  final RunContext context;
  final float[] arena;
  final @Nullable Datum[] slots;

  private final CpuBackend backend;
  private final Workspace workspace;
  private final int taskScratchFloats;

  Run(CpuBackend backend, RunContext context, Workspace workspace, MemoryPlan memory) {
    this.backend = backend;
    this.context = context;
    this.workspace = workspace;
    this.arena = workspace.arena(memory.arenaFloats());
    this.slots = new Datum[memory.slotCount()];
    this.taskScratchFloats = memory.taskScratchFloats();
  }

  Evaluator evaluator() {
    return context.evaluator(backend.ops);
  }

  void parallel(int count, Frame.Task task) {
    backend.workers.run(
        count,
        (index, thread) -> task.run(index, workspace.taskScratch(thread, taskScratchFloats)));
  }

  /** Returns a datum that outlasts the reuse of the arena. */
  Datum detached(Datum datum) {
    return isApart(datum) ? datum : datum.copy();
  }

  private boolean isApart(Datum datum) {
    return switch (datum) {
      case Tensor tensor -> !tensor.bytes().heapBase().equals(Optional.<Object>of(arena));
      case SequenceDatum sequence -> sequence.elements().stream().allMatch(this::isApart);
      default -> false;
    };
  }
}
