package io.benday.devices.cpu.conv;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.Rectangle;
import io.benday.devices.cpu.product.RowSource;

/**
 * The matrix that turns a convolution into a product: a row for each pixel of the result, holding
 * what its window sees of one group's channels, tap by tap. It is never built; the product copies
 * the pieces that it needs straight from the image.
 */
final class Patches {
  private final Geometry geometry;
  private final int groupChannels;

  /** Taps that lie side by side in memory form one line, and are copied together. */
  private final int tapsPerLine;

  private final int[] lineZ;
  private final int[] lineY;
  private final int[] lineX;

  // For each line, the range of positions along x at which it lies wholly inside the image.
  private final int[] firstInner;
  private final int[] endInner;

  Patches(Geometry geometry, int groups) {
    this.geometry = geometry;
    this.groupChannels = geometry.channels() / groups;
    Geometry.Axis x = geometry.x();
    Geometry.Axis y = geometry.y();
    this.tapsPerLine = groups == 1 && x.dilation() == 1 ? x.kernel() : 1;
    int lines = geometry.taps() / tapsPerLine;
    this.lineZ = new int[lines];
    this.lineY = new int[lines];
    this.lineX = new int[lines];
    this.firstInner = new int[lines];
    this.endInner = new int[lines];
    for (int line = 0; line < lines; line++) {
      int tap = line * tapsPerLine;
      lineX[line] = tap % x.kernel() * x.dilation();
      lineY[line] = tap / x.kernel() % y.kernel() * y.dilation();
      lineZ[line] = tap / x.kernel() / y.kernel() * geometry.z().dilation();
      firstInner[line] = Math.ceilDiv(x.pad() - lineX[line], x.stride());
      endInner[line] =
          Math.floorDiv(x.input() + x.pad() - lineX[line] - tapsPerLine, x.stride()) + 1;
    }
  }

  /** Returns the length of a row. */
  int width() {
    return geometry.taps() * groupChannels;
  }

  /** Returns one group's matrix over the given images. */
  RowSource of(Span images, int group) {
    Span first = images.plus(group * groupChannels);
    if (geometry.isPointwise()) {
      return Matrix.rowMajor(first, geometry.channels());
    }
    return (area, target, stride) -> copy(first, area, target, stride);
  }

  /** Works through the area in runs of pixels that lie in one row of the result. */
  private void copy(Span images, Rectangle area, Span target, int stride) {
    int width = geometry.x().output();
    for (int pixel = area.row(); pixel < area.rowEnd(); ) {
      int pixels = Math.min(width - pixel % width, area.rowEnd() - pixel);
      int at = target.offset() + (pixel - area.row()) * stride;
      copyRun(images, pixel, pixels, area, target.array(), at, stride);
      pixel += pixels;
    }
  }

  private void copyRun(
      Span images, int pixel, int pixels, Rectangle area, float[] target, int at, int stride) {
    Geometry.Axis z = geometry.z();
    Geometry.Axis y = geometry.y();
    Geometry.Axis x = geometry.x();
    int imageRow = pixel / x.output();
    int plane = imageRow / y.output();
    int image = plane / z.output();
    int firstX = pixel - imageRow * x.output();
    int cornerY = y.corner(imageRow - plane * y.output());
    int cornerZ = z.corner(plane - image * z.output());
    int step = x.stride() * geometry.channels();
    int lineLength = tapsPerLine * groupChannels;
    for (int line = area.column() / lineLength; line * lineLength < area.columnEnd(); line++) {
      // These two count from the start of the line.
      int start = Math.max(0, area.column() - line * lineLength);
      int end = Math.min(lineLength, area.columnEnd() - line * lineLength);
      int atZ = cornerZ + lineZ[line];
      int atY = cornerY + lineY[line];
      int atX = x.corner(firstX) + lineX[line];
      int to = at + line * lineLength - area.column();
      if (atZ < 0 || atZ >= z.input() || atY < 0 || atY >= y.input()) {
        Simd.COPIES.clear(target, to + start, stride, pixels, end - start);
        continue;
      }
      int from = images.offset() + geometry.offsetOf(image, atZ, atY, atX);
      // Pixels [inner, outer) see no padding in this line, and are copied together.
      int inner = Math.clamp(firstInner[line] - firstX, 0, pixels);
      int outer = Math.clamp(endInner[line] - firstX, inner, pixels);
      Simd.COPIES.runs(
          images.array(),
          from + inner * step + start,
          step,
          target,
          to + inner * stride + start,
          stride,
          outer - inner,
          end - start);
      for (int i = inner == 0 ? outer : 0; i < pixels; i = i + 1 == inner ? outer : i + 1) {
        int left = atX + i * x.stride();
        int realStart = Math.clamp((long) -left * groupChannels, start, end);
        int realEnd = Math.clamp((long) (x.input() - left) * groupChannels, realStart, end);
        int row = to + i * stride;
        Simd.COPIES.clear(target, row + start, 0, 1, realStart - start);
        Simd.COPIES.clear(target, row + realEnd, 0, 1, end - realEnd);
        if (realEnd > realStart) {
          Simd.COPIES.runs(
              images.array(),
              from + i * step + realStart,
              0,
              target,
              row + realStart,
              0,
              1,
              realEnd - realStart);
        }
      }
    }
  }

  /** The reverse of reading a row: adds its elements to the places that they would be read from. */
  void addBack(Span images, int group, int pixel, float[] row, int at) {
    Geometry.Axis z = geometry.z();
    Geometry.Axis y = geometry.y();
    Geometry.Axis x = geometry.x();
    int imageRow = pixel / x.output();
    int plane = imageRow / y.output();
    int image = plane / z.output();
    int cornerX = x.corner(pixel - imageRow * x.output());
    int cornerY = y.corner(imageRow - plane * y.output());
    int cornerZ = z.corner(plane - image * z.output());
    int lineLength = tapsPerLine * groupChannels;
    float[] array = images.array();
    for (int line = 0; line < lineX.length; line++) {
      int atZ = cornerZ + lineZ[line];
      int atY = cornerY + lineY[line];
      int atX = cornerX + lineX[line];
      int start = Math.max(0, -atX * groupChannels);
      int count = Math.min(lineLength, (x.input() - atX) * groupChannels) - start;
      if (count > 0 && atZ >= 0 && atZ < z.input() && atY >= 0 && atY < y.input()) {
        int to =
            images.offset()
                + group * groupChannels
                + geometry.offsetOf(image, atZ, atY, atX)
                + start;
        Simd.MAPS.map(
            Primitive.ADD, array, to, row, at + line * lineLength + start, array, to, count);
      }
    }
  }
}
