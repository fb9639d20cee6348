package io.benday.devices.cpu.plan;

import io.benday.devices.cpu.loops.CacheLines;
import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.error.UnsupportedModelException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What a plan's steps need, worked out from when each storage is first and last touched.
 *
 * @param dying for each step, the slots that nothing needs after it
 * @param slotBytes the most that plain kernels' results hold at one time
 * @param liveBytes for each step, what the blocks and slots that are alive hold
 */
record MemoryPlan(
    int arenaFloats,
    int taskScratchFloats,
    int slotCount,
    List<List<Storage.Slot>> dying,
    long slotBytes,
    List<Long> liveBytes) {

  /** Also gives each block its offset. What is kept lives until the run ends. */
  static MemoryPlan of(Sharing sharing, List<Storage> kept, int slotCount, long taskScratchFloats) {
    Lifetimes lifetimes = Lifetimes.of(sharing, kept);
    int arenaFloats = checked(placeBlocks(lifetimes));
    sharing.placeGuests();
    List<List<Storage.Slot>> dying = new ArrayList<>();
    long held = 0;
    long peak = 0;
    for (int index = 0; index < sharing.steps().size(); index++) {
      held += bytesOf(slotsAmong(lifetimes.born.get(index)));
      peak = Math.max(peak, held);
      dying.add(slotsAmong(lifetimes.dying.get(index)));
      held -= bytesOf(dying.getLast());
    }
    return new MemoryPlan(
        arenaFloats, checked(taskScratchFloats), slotCount, dying, peak, lifetimes.liveBytes());
  }

  /** Returns the arena that a plan would take, however large. */
  static long arenaFloats(Sharing sharing, List<Storage> kept) {
    return placeBlocks(Lifetimes.of(sharing, kept));
  }

  /** For each step, the storages that it is the first to touch, and the last. */
  private record Lifetimes(List<List<Storage>> born, List<List<Storage>> dying) {
    static Lifetimes of(Sharing sharing, List<Storage> kept) {
      List<List<Storage>> touches =
          sharing.steps().stream()
              .map(step -> step.touches().stream().map(sharing::hostOf).toList())
              .toList();
      Set<Storage> outlasting = new HashSet<>();
      kept.forEach(storage -> outlasting.add(sharing.hostOf(storage)));
      return new Lifetimes(
          firstSeen(touches, new HashSet<>()),
          firstSeen(touches.reversed(), outlasting).reversed());
    }

    List<Long> liveBytes() {
      List<Long> live = new ArrayList<>(born.size());
      long held = 0;
      for (int index = 0; index < born.size(); index++) {
        held += born.get(index).stream().mapToLong(Lifetimes::plannedBytes).sum();
        live.add(held);
        held -= dying.get(index).stream().mapToLong(Lifetimes::plannedBytes).sum();
      }
      return live;
    }

    private static long plannedBytes(Storage storage) {
      return switch (storage) {
        case Storage.Block block -> (long) block.size * Float.BYTES;
        case Storage.Slot slot -> slot.bytes();
        case Storage.Stored _, Storage.Constant _ -> 0;
      };
    }

    private static List<List<Storage>> firstSeen(List<List<Storage>> touches, Set<Storage> seen) {
      List<List<Storage>> firsts = new ArrayList<>(touches.size());
      for (List<Storage> touched : touches) {
        List<Storage> first = new ArrayList<>(touched.size());
        for (Storage storage : touched) {
          if (seen.add(storage)) {
            first.add(storage);
          }
        }
        firsts.add(first);
      }
      return firsts;
    }
  }

  /**
   * Returns the floats that the arena needs. The offsets hold only if an array can have as many.
   */
  private static long placeBlocks(Lifetimes lifetimes) {
    ArenaPlanner arena = new ArenaPlanner();
    Map<Storage, Long> starts = new HashMap<>();
    for (int index = 0; index < lifetimes.born.size(); index++) {
      for (Storage storage : lifetimes.born.get(index)) {
        if (storage instanceof Storage.Block block) {
          long start = arena.allocate(block.size);
          starts.put(block, start);
          block.offset = CacheLines.FIRST + (int) start;
        }
      }
      for (Storage storage : lifetimes.dying.get(index)) {
        if (storage instanceof Storage.Block block) {
          arena.free(Objects.requireNonNull(starts.remove(block)), block.size);
        }
      }
    }
    return arena.size() == 0 ? 0 : CacheLines.FIRST + arena.size();
  }

  private static List<Storage.Slot> slotsAmong(List<Storage> storages) {
    return storages.stream()
        .filter(Storage.Slot.class::isInstance)
        .map(Storage.Slot.class::cast)
        .toList();
  }

  private static long bytesOf(List<Storage.Slot> slots) {
    return slots.stream().mapToLong(Storage.Slot::bytes).sum();
  }

  private static int checked(long floats) {
    if (floats > FloatNodes.MAX_ELEMENTS) {
      throw new UnsupportedModelException(
          "the cpu device holds at most 8 GiB of activations at a time, and this needs %.1f GiB; use a smaller batch"
              .formatted((double) floats * Float.BYTES / (1 << 30)));
    }
    return (int) floats;
  }

  /** Leaves out the arena's gaps, so it may stay below {@link #peakBytes} throughout. */
  long bytesAt(int step, int threads) {
    return liveBytes.get(step) + (long) threads * taskScratchFloats * Float.BYTES;
  }

  long peakBytes(int threads) {
    return slotBytes + (arenaFloats + (long) threads * taskScratchFloats) * Float.BYTES;
  }
}
