package io.benday.ops.vision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.UnsupportedModelException;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.testkit.OpCheck;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class ImageDecoderTest {
  private static final OpCheck DECODE = OpCheck.of("ImageDecoder");

  private static Tensor file(byte[] bytes) {
    return Tensor.wrap(TensorType.of(DataType.UINT8, bytes.length), MemorySegment.ofArray(bytes));
  }

  private static Tensor file(String text) {
    return file(text.getBytes(StandardCharsets.ISO_8859_1));
  }

  private static Tensor row(int channels, int... samples) {
    return Tensor.of(samples, 1, samples.length / channels, channels).cast(DataType.UINT8);
  }

  private static byte[] encode(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(ImageIO.write(image, format, out)).isTrue();
    return out.toByteArray();
  }

  private static byte[] twoColours(String format) throws IOException {
    BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 0xff0000);
    image.setRGB(1, 0, 0x0a141e);
    return encode(image, format);
  }

  @Test
  void decodesLosslessFormatsInEachPixelFormat() throws IOException {
    for (String format : List.of("png", "bmp", "tiff", "gif")) {
      OpCheck decode = DECODE.on(file(twoColours(format)));
      decode.gives(row(3, 255, 0, 0, 10, 20, 30));
      decode.with("pixel_format", "BGR").gives(row(3, 0, 0, 255, 30, 20, 10));
      decode.with("pixel_format", "Grayscale").gives(row(1, 76, 18));
    }
  }

  @Test
  void aGrayImageKeepsItsLevels() throws IOException {
    BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setSample(0, 0, 0, 0x4040);
    DECODE.on(file(encode(image, "png"))).gives(row(3, 64, 64, 64));
  }

  @Test
  void decodesPortableMaps() {
    OpCheck gray = DECODE.with("pixel_format", "Grayscale");
    gray.on(file("P1 3 1\n101")).gives(row(1, 0, 255, 0));
    gray.on(file("P4 3 1\n@")).gives(row(1, 255, 0, 255));
    gray.on(file("P2\n# a comment\n2 1 15\n3 15")).gives(row(1, 51, 255));
    gray.on(file("P5 1 1 65535\nAA")).gives(row(1, 65));
    DECODE.on(file("P6 1 1 255\n\nAB")).gives(row(3, 10, 65, 66));
  }

  @Test
  void aDamagedFileGivesAnEmptyImage() throws IOException {
    Tensor empty = Tensor.zeros(TensorType.of(DataType.UINT8, 0, 0, 3));
    DECODE.on(file(Arrays.copyOf(twoColours("png"), 40))).gives(empty);
    DECODE.on(file("P6 2 2 255\nAB")).gives(empty);
    DECODE.on(file("")).gives(empty);
  }

  @Test
  void anUnknownFormatIsUnsupported() {
    assertThatThrownBy(DECODE.on(file("RIFF....WEBPVP8 ...."))::results)
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("WebP");
  }

  @Test
  void aHugeClaimedSizeIsRefused() throws IOException {
    byte[] png = twoColours("png");
    ByteBuffer.wrap(png).putInt(16, 40_000).putInt(20, 30_000);
    DECODE.on(file(png)).isRejected("claims 40000 by 30000 pixels");
    DECODE.on(file("P5 99999999999 9 255\n")).isRejected("header claims");
  }
}
