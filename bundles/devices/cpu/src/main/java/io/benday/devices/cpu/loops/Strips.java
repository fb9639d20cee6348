package io.benday.devices.cpu.loops;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The {@link Strip}s that together make one row of a depthwise convolution's result. */
public final class Strips {
  /** Leaves registers for a filter's line of {@link #MAX_TAPS}, even where there are only 16. */
  private static final int LONG = 7;

  private static final int SHORT = 4;
  private static final int MAX_TAPS = 7;
  private static final int MAX_STRIDE = 2;

  private static final Map<Strip.Form, Tiered<Strip>> WRITTEN = new ConcurrentHashMap<>();

  /** A strip, with its first pixel and the input where that pixel's window starts. */
  private record Part(Tiered<Strip> loop, int pixel, int corner) {}

  private final List<Part> parts;
  private final int lineWork;

  private Strips(List<Part> parts, int lineWork) {
    this.parts = parts;
    this.lineWork = lineWork;
  }

  /**
   * Covers a row of {@code pixels} undilated windows, if strips suit it. The last strip overlaps
   * the one before it.
   */
  public static Optional<Strips> cover(
      int inputs, int pixels, int taps, int stride, int padBefore, int channels) {
    int padAfter = (pixels - 1) * stride + taps - padBefore - inputs;
    if (!Simd.usesVectors()
        || channels < Simd.TILES.lanes()
        || pixels < SHORT
        || taps > MAX_TAPS
        || stride > MAX_STRIDE
        || Math.max(padBefore, padAfter) >= taps) {
      return Optional.empty();
    }
    int length = pixels < LONG ? SHORT : LONG;
    List<Part> parts = new ArrayList<>();
    for (int next = 0; next < pixels; next += length) {
      int first = Math.min(next, pixels - length);
      int corner = first * stride - padBefore;
      int beyond = corner + (length - 1) * stride + taps - inputs;
      Strip.Form form =
          new Strip.Form(length, taps, stride, Math.max(0, -corner), Math.max(0, beyond));
      parts.add(new Part(WRITTEN.computeIfAbsent(form, Strips::tiered), first, corner));
    }
    return Optional.of(new Strips(parts, length * taps * channels));
  }

  private static Tiered<Strip> tiered(Strip.Form form) {
    int lanes = Simd.TILES.lanes();
    float[] data = new float[3 * lanes * (LONG * MAX_STRIDE + 3 * MAX_TAPS)];
    return new Tiered<>(
        () -> StripWriter.write(form),
        new Tiered.Exercise<>() {
          private final List<TileEnd> ends =
              List.of(TileEnd.bare(data, lanes), TileEnd.bare(data, 2 * lanes + 1));

          @Override
          public void run(Strip strip, int turn) {
            strip.convolve(data, 0, 0, turn / 2 % 4, data, 0, ends.get(turn % 2), 0);
          }
        });
  }

  /**
   * Does a row as {@link Strip#convolve} does a part of one; or returns false, with nothing done,
   * while a strip is not yet compiled.
   *
   * @param xAt where the windows' first line within the image starts
   */
  public boolean convolve(
      float[] x, int xAt, int xStep, int lines, float[] w, int wAt, TileEnd end, int row) {
    boolean ready = true;
    for (Part part : parts) {
      ready &= part.loop.find((long) lines * lineWork) != null;
    }
    if (ready) {
      for (Part part : parts) {
        Objects.requireNonNull(part.loop.find(0))
            .convolve(
                x, xAt + part.corner * end.stride, xStep, lines, w, wAt, end, row + part.pixel);
      }
    }
    return ready;
  }
}
