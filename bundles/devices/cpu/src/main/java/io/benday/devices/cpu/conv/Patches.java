package io.benday.devices.cpu.conv;

import io.benday.cpu.Span;
import io.benday.devices.cpu.loops.Primitive;
import io.benday.devices.cpu.loops.Simd;
import io.benday.devices.cpu.product.Matrix;
import io.benday.devices.cpu.product.RowSource;
import java.util.Arrays;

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
    for (int line = 0; line < lines; line++) {
      int tap = line * tapsPerLine;
      lineX[line] = tap % x.kernel() * x.dilation();
      lineY[line] = tap / x.kernel() % y.kernel() * y.dilation();
      lineZ[line] = tap / x.kernel() / y.kernel() * geometry.z().dilation();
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
    return (pixel, from, count, target, at) ->
        transfer(first, pixel, from, count, target, at, false);
  }

  /** The reverse of reading a row: adds its elements to the places that they would be read from. */
  void addBack(Span images, int group, int pixel, float[] row, int at) {
    transfer(images.plus(group * groupChannels), pixel, 0, width(), row, at, true);
  }

  private void transfer(
      Span images, int pixel, int from, int count, float[] row, int at, boolean back) {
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
    for (int line = from / lineLength; line * lineLength < from + count; line++) {
      // All of these count from the start of the line.
      int start = Math.max(0, from - line * lineLength);
      int end = Math.min(lineLength, from + count - line * lineLength);
      int atZ = cornerZ + lineZ[line];
      int atY = cornerY + lineY[line];
      int atX = cornerX + lineX[line];
      boolean inside = atZ >= 0 && atZ < z.input() && atY >= 0 && atY < y.input();
      int realStart = inside ? Math.min(end, Math.max(start, -atX * groupChannels)) : end;
      int realEnd = Math.max(realStart, Math.min(end, (x.input() - atX) * groupChannels));
      int inRow = at + line * lineLength - from;
      int inImage = images.offset() + geometry.offsetOf(image, atZ, atY, atX) + realStart;
      int real = realEnd - realStart;
      if (!back && real < end - start) {
        Arrays.fill(row, inRow + start, inRow + end, 0);
      }
      if (real > 0 && back) {
        Simd.MAPS.map(
            Primitive.ADD,
            images.array(),
            inImage,
            row,
            inRow + realStart,
            images.array(),
            inImage,
            real);
      } else if (real > 0) {
        System.arraycopy(images.array(), inImage, row, inRow + realStart, real);
      }
    }
  }
}
