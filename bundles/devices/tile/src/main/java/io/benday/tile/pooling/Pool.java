package io.benday.tile.pooling;

/** What is made of a window's elements. */
public enum Pool {
  MAX,
  INDEX,
  COLUMN_MAJOR_INDEX,
  AVERAGE,
  AVERAGE_WITH_PADS;

  public static Pool average(boolean countPads) {
    return countPads ? AVERAGE_WITH_PADS : AVERAGE;
  }

  boolean averages() {
    return this == AVERAGE || this == AVERAGE_WITH_PADS;
  }
}
