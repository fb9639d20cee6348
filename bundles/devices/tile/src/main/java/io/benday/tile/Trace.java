package io.benday.tile;

import io.benday.device.Cost;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The steps that have run, on a clock for each IPU. A step starts when all IPUs that take part in
 * it are free, so the work of different IPUs overlaps.
 */
public final class Trace {
  /**
   * One sync, exchange and compute.
   *
   * @param labels those of the programs around it, the outermost first
   */
  public record Entry(
      String name, List<String> labels, List<Integer> ipus, long startCycle, Cost cost) {
    /** Copies the lists. */
    public Entry {
      labels = List.copyOf(labels);
      ipus = List.copyOf(ipus);
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private final Map<Integer, Long> clocks = new HashMap<>();

  /** Starts with no steps and every clock at 0, for runs of an {@link Engine} to add to. */
  public Trace() {}

  void add(String name, List<String> labels, List<Integer> ipus, Cost cost) {
    long start = ipus.stream().mapToLong(ipu -> clocks.getOrDefault(ipu, 0L)).max().orElse(0);
    ipus.forEach(ipu -> clocks.put(ipu, start + cost.cycles()));
    entries.add(new Entry(name, labels, ipus, start, cost));
  }

  /** Makes all of a target's IPUs wait for the slowest. */
  public void synchronise(Target target) {
    long now = cycles();
    for (int ipu = 0; ipu < target.ipus(); ipu++) {
      clocks.put(ipu, now);
    }
  }

  /** Returns the steps in the order in which the programs have them. */
  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  /** Returns the cycle in which the last IPU finishes. */
  public long cycles() {
    return clocks.values().stream().mapToLong(Long::longValue).max().orElse(0);
  }

  /** Returns the sum of all steps' costs, whether or not they overlap. */
  public Cost total() {
    return entries.stream().map(Entry::cost).reduce(Cost.NONE, Cost::plus);
  }
}
