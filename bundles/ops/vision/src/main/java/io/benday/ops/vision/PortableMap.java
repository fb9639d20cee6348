package io.benday.ops.vision;

import java.io.IOException;

/** Reads PBM, PGM and PPM files, plain (P1 to P3) or raw (P4 to P6), for which the JDK has none. */
final class PortableMap {
  private static final int MOST_LEVELS = 65_535;

  private final byte[] bytes;
  private int next = 2;

  private PortableMap(byte[] bytes) {
    this.bytes = bytes;
  }

  static boolean recognises(byte[] bytes) {
    return bytes.length > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6';
  }

  static Picture read(byte[] bytes) throws IOException {
    PortableMap file = new PortableMap(bytes);
    int kind = bytes[1] - '1';
    boolean raw = kind >= 3;
    Picture picture = new Picture(file.number(), file.number());
    if (kind % 3 == 0) {
      file.readBits(picture, raw);
    } else {
      file.readLevels(picture, raw, /* gray= */ kind % 3 == 1);
    }
    return picture;
  }

  /** A set bit is black, and each raw row starts a new byte. */
  private void readBits(Picture picture, boolean raw) throws IOException {
    int bits = 0;
    for (int pixel = 0; pixel < picture.width * picture.height; pixel++) {
      if (!raw) {
        bits = visibleByte() == '0' ? 0 : 0x80;
      } else {
        bits = pixel % picture.width % Byte.SIZE == 0 ? nextByte() : bits << 1;
      }
      for (int colour = 0; colour < 3; colour++) {
        picture.set(pixel, colour, (bits & 0x80) == 0 ? 1 : 0, 1);
      }
    }
  }

  private void readLevels(Picture picture, boolean raw, boolean gray) throws IOException {
    int full = number();
    if (full < 1 || full > MOST_LEVELS) {
      throw new IOException("the greatest level is " + full);
    }
    int sample = 0;
    for (int pixel = 0; pixel < picture.width * picture.height; pixel++) {
      for (int colour = 0; colour < 3; colour++) {
        if (colour == 0 || !gray) {
          sample = raw ? rawSample(full) : number();
        }
        picture.set(pixel, colour, sample, full);
      }
    }
  }

  private int rawSample(int full) throws IOException {
    return full < 256 ? nextByte() : (nextByte() << Byte.SIZE) | nextByte();
  }

  /** Reads a decimal number, and the one byte that ends it. */
  private int number() throws IOException {
    int digit = visibleByte();
    if (!isDigit(digit)) {
      throw new IOException("a number is missing");
    }
    long number = 0;
    while (isDigit(digit)) {
      number = Math.min(Integer.MAX_VALUE, number * 10 + digit - '0');
      digit = next < bytes.length ? nextByte() : ' ';
    }
    if (digit == '#') {
      skipComment();
    }
    return (int) number;
  }

  private static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  /** Returns the next byte that is neither white space nor in a comment. */
  private int visibleByte() throws IOException {
    while (true) {
      int character = nextByte();
      if (character == '#') {
        skipComment();
      } else if (!Character.isWhitespace(character)) {
        return character;
      }
    }
  }

  private void skipComment() throws IOException {
    int character = nextByte();
    while (character != '\n' && character != '\r') {
      character = nextByte();
    }
  }

  private int nextByte() throws IOException {
    if (next == bytes.length) {
      throw new IOException("the file is cut short");
    }
    return Byte.toUnsignedInt(bytes[next++]);
  }
}
