package io.benday.tile.linear;

import io.benday.op.Window;

/**
 * One spatial axis of a {@link Contraction}. Tap {@code t} of result position {@code p} reads the
 * left operand at {@code (p * stride + t * dilation + offset) / divisor}. It reads padding where
 * that is outside the source, or no whole number.
 */
public record Slide(
    long source, long positions, long taps, long stride, long dilation, long offset, long divisor) {
  static final int PADDING = -1;

  public static Slide forward(Window window, int axis) {
    return new Slide(
        window.input(axis),
        window.output(axis),
        window.kernel(axis),
        window.stride(axis),
        window.dilation(axis),
        -window.padBefore(axis),
        1);
  }

  /** Solves a forward slide for its positions: the source is then the output's gradient. */
  public Slide forInputGradient() {
    return new Slide(
        /* source= */ positions, /* positions= */ source, taps, 1, -dilation, -offset, stride);
  }

  /** Swaps a forward slide's positions and taps: the output's gradient is then the kernel. */
  public Slide forWeightGradient() {
    return new Slide(
        source,
        /* positions= */ taps,
        /* taps= */ positions,
        /* stride= */ dilation,
        /* dilation= */ stride,
        offset,
        1);
  }

  long sourceOf(long position, long tap) {
    long scaled = position * stride + tap * dilation + offset;
    return scaled < 0 || scaled % divisor != 0 || scaled / divisor >= source
        ? PADDING
        : scaled / divisor;
  }

  /** Returns the part of the source that some positions and taps read, halo included. */
  Span read(Span somePositions, Span someTaps) {
    long atFirstTap = someTaps.from() * dilation + offset;
    long atLastTap = (someTaps.to() - 1) * dilation + offset;
    long lowest = somePositions.from() * stride + Math.min(atFirstTap, atLastTap);
    long highest = (somePositions.to() - 1) * stride + Math.max(atFirstTap, atLastTap);
    long from = Math.clamp(Math.ceilDiv(lowest, divisor), 0, source);
    return new Span(from, Math.clamp(Math.floorDiv(highest, divisor) + 1, from, source));
  }

  /** Returns the most that {@link #read} gives for that many positions and taps. */
  long reach(long positionCount, long tapCount) {
    long extent = (positionCount - 1) * stride + (tapCount - 1) * Math.abs(dilation);
    return Math.clamp(extent / divisor + 1, 0, source);
  }

  /** Deals the source out without halos: positions get what lies under their middle tap. */
  Span owned(Span somePositions) {
    return new Span(border(somePositions.from()), border(somePositions.to()));
  }

  private long border(long position) {
    if (position == 0 || position == positions) {
      return position == 0 ? 0 : source;
    }
    long middle = position * stride + (taps - 1) / 2 * dilation + offset;
    return Math.clamp(Math.ceilDiv(middle, divisor), 0, source);
  }

  /** Returns the slide of some positions and taps over just what they {@link #read}. */
  Slide restrictedTo(Span somePositions, Span someTaps) {
    Span read = read(somePositions, someTaps);
    long shift = somePositions.from() * stride + someTaps.from() * dilation - read.from() * divisor;
    return new Slide(
        read.size(),
        somePositions.size(),
        someTaps.size(),
        stride,
        dilation,
        offset + shift,
        divisor);
  }
}
