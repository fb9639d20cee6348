package io.benday.tile;

import io.benday.device.Cost;
import java.util.List;

/** A compiled leaf of a program. It is immutable, so engines can share it. */
interface Step {
  String name();

  Footprint footprint();

  /** Returns what it takes: one cost for each round of sync, exchange and compute. */
  List<Cost> costs();

  void run(Memory memory, Host host);
}
