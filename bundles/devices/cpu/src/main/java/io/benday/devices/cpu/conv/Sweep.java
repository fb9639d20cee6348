package io.benday.devices.cpu.conv;

import io.benday.cpu.Frame;
import io.benday.devices.cpu.loops.Chunks;
import io.benday.devices.cpu.loops.Taps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/**
 * Walks the rows of a windowed op's result in runs of pixels whose windows have the same taps
 * inside the input. The loops that do the work thus never test for padding.
 */
final class Sweep {
  /** Does one run. */
  interface Visitor {
    /**
     * Takes the taps that all of the run's windows share.
     *
     * @param corner where the first pixel's window starts in the input; the next are {@link #step}
     *     further each
     * @param pixel the first pixel's index among all of the result's
     */
    void visit(Taps taps, int corner, int pixel, int pixels);
  }

  /**
   * Takes where a pixel's channels start: in the input, in a tap-by-tap filter, and in the result.
   */
  interface TapVisitor {
    void visit(int input, int tap, int output);
  }

  private record Run(int start, int length, Taps taps) {}

  private record Reach(int firstZ, int endZ, int firstY, int endY) {}

  private final Geometry geometry;

  /** For each row of one image. */
  private final List<List<Run>> runsByRow = new ArrayList<>();

  Sweep(Geometry geometry) {
    this.geometry = geometry;
    Geometry.Axis z = geometry.z();
    Geometry.Axis y = geometry.y();
    Map<Reach, List<Run>> known = new HashMap<>();
    for (int atZ = 0; atZ < z.output(); atZ++) {
      for (int atY = 0; atY < y.output(); atY++) {
        Reach reach = new Reach(z.firstTap(atZ), z.endTap(atZ), y.firstTap(atY), y.endTap(atY));
        runsByRow.add(known.computeIfAbsent(reach, this::runs));
      }
    }
  }

  private List<Run> runs(Reach reach) {
    Geometry.Axis x = geometry.x();
    List<Run> runs = new ArrayList<>();
    for (int start = 0, end = 1; start < x.output(); end++) {
      if (end == x.output()
          || x.firstTap(end) != x.firstTap(start)
          || x.endTap(end) != x.endTap(start)) {
        runs.add(new Run(start, end - start, taps(reach, x.firstTap(start), x.endTap(start))));
        start = end;
      }
    }
    return runs;
  }

  private Taps taps(Reach reach, int firstX, int endX) {
    int count = (reach.endZ - reach.firstZ) * (reach.endY - reach.firstY) * (endX - firstX);
    int[] offsets = new int[count];
    int[] indices = new int[count];
    int tap = 0;
    for (int z = reach.firstZ; z < reach.endZ; z++) {
      for (int y = reach.firstY; y < reach.endY; y++) {
        for (int x = firstX; x < endX; x++, tap++) {
          offsets[tap] =
              geometry.offsetOf(
                  0,
                  z * geometry.z().dilation(),
                  y * geometry.y().dilation(),
                  x * geometry.x().dilation());
          indices[tap] = (z * geometry.y().kernel() + y) * geometry.x().kernel() + x;
        }
      }
    }
    return new Taps(offsets, indices);
  }

  int rowsPerImage() {
    return runsByRow.size();
  }

  /** Returns how many floats apart the windows of neighbouring pixels start. */
  int step() {
    return geometry.x().stride() * geometry.channels();
  }

  /** Visits every row of every image, on several threads. */
  void all(Frame frame, Visitor visitor) {
    eachRow(frame, row -> rows(row, row + 1, visitor));
  }

  /** Hands the number of every row of every image to an action, on several threads. */
  void eachRow(Frame frame, IntConsumer action) {
    long rowWork =
        (long) geometry.x().output() * geometry.channels() * Math.ceilDiv(geometry.taps(), 4);
    Chunks.run(
        frame,
        geometry.images() * rowsPerImage(),
        rowWork,
        (from, to, _) -> {
          for (int row = from; row < to; row++) {
            action.accept(row);
          }
        });
  }

  /** Visits each tap of each pixel in a range of rows, for a result with the input's channels. */
  void eachTap(int from, int to, TapVisitor visitor) {
    int channels = geometry.channels();
    rows(
        from,
        to,
        (taps, corner, first, pixels) -> {
          for (int i = 0; i < pixels; i++) {
            for (int tap = 0; tap < taps.count(); tap++) {
              visitor.visit(
                  corner + i * step() + taps.offset(tap),
                  taps.index(tap) * channels,
                  (first + i) * channels);
            }
          }
        });
  }

  /** Visits a range of rows, which are numbered through all of the images. */
  void rows(int from, int to, Visitor visitor) {
    for (int row = from; row < to; row++) {
      int inImage = row % rowsPerImage();
      int atZ = geometry.z().corner(inImage / geometry.y().output());
      int atY = geometry.y().corner(inImage % geometry.y().output());
      for (Run run : runsByRow.get(inImage)) {
        int corner =
            geometry.offsetOf(row / rowsPerImage(), atZ, atY, geometry.x().corner(run.start));
        visitor.visit(run.taps, corner, row * geometry.x().output() + run.start, run.length);
      }
    }
  }
}
