package io.benday.ops.vision;

import io.benday.error.InvalidInputException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;

/** A decoded image of 8-bit red, green and blue, without alpha. */
final class Picture {
  static final Picture EMPTY = new Picture(0, 0);

  /** A small file can claim any size, so the claim is checked before memory is taken for it. */
  private static final long MOST_PIXELS = 1 << 27;

  /** The decoder's copy at 16 bits and with alpha, this one, and the tensor. */
  private static final int BYTES_PER_PIXEL = 8 + 3 + 3;

  final int width;
  final int height;
  private final byte[] rgb;

  /** Makes a black picture. */
  Picture(int width, int height) {
    long pixels = (long) width * height;
    long most = Math.min(MOST_PIXELS, Runtime.getRuntime().maxMemory() / BYTES_PER_PIXEL);
    if (pixels > most) {
      throw new InvalidInputException(
          "the image's header claims %d by %d pixels, but at most %d pixels can be decoded%s"
              .formatted(width, height, most, most < MOST_PIXELS ? " in this heap" : ""));
    }
    this.width = width;
    this.height = height;
    this.rgb = new byte[(int) (3 * pixels)];
  }

  /** Sets one colour of a pixel, from a sample that runs from 0 to {@code full}. */
  void set(int pixel, int colour, int sample, int full) {
    rgb[3 * pixel + colour] = (byte) ((Math.clamp(sample, 0, full) * 255L + full / 2) / full);
  }

  /** Returns uint8 [height, width, channels] in ImageDecoder's {@code pixel_format}. */
  Tensor toTensor(String format) {
    boolean gray = format.equals("Grayscale");
    boolean reversed = format.equals("BGR");
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.UINT8, height, width, gray ? 1 : 3));
    for (int pixel = 0; pixel < width * height; pixel++) {
      if (gray) {
        tensor.setLong(pixel, luma(pixel));
      } else {
        for (int colour = 0; colour < 3; colour++) {
          tensor.setLong(3L * pixel + colour, get(pixel, reversed ? 2 - colour : colour));
        }
      }
    }
    return tensor;
  }

  /** ITU-R BT.601's weights in 16-bit fixed point, which round as other decoders' do. */
  private int luma(int pixel) {
    return (19_595 * get(pixel, 0) + 38_470 * get(pixel, 1) + 7_471 * get(pixel, 2) + 32_768) >> 16;
  }

  private int get(int pixel, int colour) {
    return Byte.toUnsignedInt(rgb[3 * pixel + colour]);
  }
}
