package io.benday.ops.vision;

import io.benday.error.BendayException;
import io.benday.error.UnsupportedModelException;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Reads the formats that {@code javax.imageio} has readers for. It needs no display or disk. */
final class JdkImages {
  private JdkImages() {}

  /** Reads the first image of a file. */
  static Picture read(byte[] bytes) throws IOException {
    try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw new UnsupportedModelException(
            "the image's format is none of BMP, GIF, JPEG, PNG, TIFF, PBM, PGM and PPM"
                + " (WebP and JPEG 2000 cannot be decoded)");
      }
      return read(readers.next(), in);
    }
  }

  private static Picture read(ImageReader reader, ImageInputStream in) throws IOException {
    try {
      reader.setInput(in, /* seekForwardOnly= */ true, /* ignoreMetadata= */ true);
      Picture picture = new Picture(reader.getWidth(0), reader.getHeight(0));
      copy(reader.read(0), picture);
      return picture;
    } catch (BendayException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // Readers throw all kinds for a damaged file, and tell a variant they lack only in words.
      if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("support")) {
        throw new UnsupportedModelException("the image cannot be decoded: " + e.getMessage(), e);
      }
      throw new IOException(e);
    } finally {
      reader.dispose();
    }
  }

  /** Takes samples as they are stored where it can, since getRGB would change a gray's gamma. */
  private static void copy(BufferedImage image, Picture picture) {
    ColorModel model = image.getColorModel();
    int space = model.getColorSpace().getType();
    boolean gray = space == ColorSpace.TYPE_GRAY;
    boolean stored =
        !(model instanceof IndexColorModel)
            && (gray || space == ColorSpace.TYPE_RGB)
            && model.getComponentSize(0) <= Short.SIZE;
    Raster raster = image.getRaster();
    for (int pixel = 0; pixel < picture.width * picture.height; pixel++) {
      int x = pixel % picture.width;
      int y = pixel / picture.width;
      int packed = stored ? 0 : image.getRGB(x, y);
      for (int colour = 0; colour < 3; colour++) {
        if (stored) {
          int band = gray ? 0 : colour;
          int full = (1 << model.getComponentSize(band)) - 1;
          picture.set(pixel, colour, raster.getSample(x, y, band), full);
        } else {
          picture.set(pixel, colour, (packed >> (Byte.SIZE * (2 - colour))) & 0xff, 0xff);
        }
      }
    }
  }
}
