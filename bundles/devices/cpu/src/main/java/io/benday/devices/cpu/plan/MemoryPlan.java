package io.benday.devices.cpu.plan;

import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.error.UnsupportedModelException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a plan's steps need, worked out from when each storage is first and last touched.
 *
 * @param dying for each step, the slots that nothing needs after it
 * @param slotBytes the most that plain kernels' results hold at one time
 */
record MemoryPlan(
    int arenaFloats,
    int taskScratchFloats,
    int slotCount,
    List<List<Storage.Slot>> dying,
    long slotBytes) {

  /** Also gives each block its offset. What is kept lives until the run ends. */
  static MemoryPlan of(
      List<Step> steps, List<Storage> kept, int slotCount, long taskScratchFloats) {
    List<Set<Storage>> touches =
        steps.stream().<Set<Storage>>map(step -> new LinkedHashSet<>(step.touches())).toList();
    Map<Storage, Integer> lastTouch = new HashMap<>();
    for (int index = 0; index < steps.size(); index++) {
      for (Storage storage : touches.get(index)) {
        lastTouch.put(storage, index);
      }
    }
    kept.forEach(lastTouch::remove);

    ArenaPlanner arena = new ArenaPlanner();
    Set<Storage> seen = new HashSet<>();
    List<List<Storage.Slot>> dying = new ArrayList<>();
    long held = 0;
    long peak = 0;
    for (int index = 0; index < steps.size(); index++) {
      for (Storage storage : touches.get(index)) {
        if (storage instanceof Storage.Block block && seen.add(block)) {
          block.offset = checked(arena.allocate(block.size));
        } else if (storage instanceof Storage.Slot slot && seen.add(slot)) {
          held += slot.bytes();
        }
      }
      peak = Math.max(peak, held);
      List<Storage.Slot> released = new ArrayList<>();
      for (Storage storage : touches.get(index)) {
        boolean dies = lastTouch.getOrDefault(storage, -1) == index;
        if (dies && storage instanceof Storage.Block block) {
          arena.free(block.offset, block.size);
        } else if (dies && storage instanceof Storage.Slot slot) {
          held -= slot.bytes();
          released.add(slot);
        }
      }
      dying.add(List.copyOf(released));
    }
    return new MemoryPlan(
        checked(arena.size()), checked(taskScratchFloats), slotCount, dying, peak);
  }

  private static int checked(long floats) {
    if (floats > FloatNodes.MAX_ELEMENTS) {
      throw new UnsupportedModelException(
          "the cpu device holds at most 8 GiB of activations at a time, and this needs more; use a smaller batch");
    }
    return (int) floats;
  }

  long peakBytes(int threads) {
    return slotBytes + (arenaFloats + (long) threads * taskScratchFloats) * Float.BYTES;
  }
}
