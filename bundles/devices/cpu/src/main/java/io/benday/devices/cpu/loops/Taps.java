package io.benday.devices.cpu.loops;

/** The positions of a window that fall inside the input rather than on its padding. */
public final class Taps {
  final int[] offsets;
  final int[] indices;

  /**
   * Takes two numbers for each tap.
   *
   * @param offsets how many floats it lies after the window's corner
   * @param indices its row-major position in the whole window
   */
  public Taps(int[] offsets, int[] indices) {
    this.offsets = offsets;
    this.indices = indices;
  }

  public int count() {
    return offsets.length;
  }

  public int index(int tap) {
    return indices[tap];
  }

  public int offset(int tap) {
    return offsets[tap];
  }
}
