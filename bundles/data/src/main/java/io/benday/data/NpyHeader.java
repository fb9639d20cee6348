package io.benday.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import io.benday.io.Limit;
import io.benday.tensor.Shape;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The start of a {@code .npy} file: a signature, a version, a length and a Python dictionary.
 *
 * @param dtype NumPy's code for the element type, such as {@code <f4}
 * @param dataOffset where the elements start
 */
record NpyHeader(String dtype, boolean fortranOrder, Shape shape, long dataOffset) {
  static final String SIGNATURE = "\223NUMPY";

  private static final int LENGTH_AT = SIGNATURE.length() + 2;
  private static final int ALIGNMENT = 64;
  private static final int LONGEST_DICTIONARY = 1 << 20;

  private static final Pattern DTYPE = entry("descr", "(?:['\"]([^'\"]+)['\"]|\\[)");
  private static final Pattern ORDER = entry("fortran_order", "(True|False)");
  private static final Pattern SHAPE = entry("shape", "\\(([0-9L,\\s]*)\\)");
  private static final Pattern DIMENSION = Pattern.compile("[0-9]+");

  static NpyHeader read(MemorySegment file) {
    if (!FileBytes.startsWith(file, SIGNATURE)) {
      throw new InvalidInputException("this is not a NumPy array; save one with numpy.save");
    }
    requireBytes(file, LENGTH_AT + Integer.BYTES);
    int version = file.get(JAVA_BYTE, SIGNATURE.length());
    if (version < 1 || version > 3) {
      throw new InvalidInputException(".npy version " + version + " is not supported; 1 to 3 are");
    }
    int start = LENGTH_AT + (version == 1 ? Short.BYTES : Integer.BYTES);
    long length =
        version == 1
            ? Short.toUnsignedLong(file.get(JAVA_SHORT_UNALIGNED, LENGTH_AT))
            : Integer.toUnsignedLong(file.get(JAVA_INT_UNALIGNED, LENGTH_AT));
    requireBytes(file, start + length);
    MemorySegment text = file.asSlice(start, Math.min(length, LONGEST_DICTIONARY));
    String dictionary = new String(text.toArray(JAVA_BYTE), ISO_8859_1);
    String dtype = find(DTYPE, dictionary).group(1);
    if (dtype == null) {
      throw new InvalidInputException(
          "structured arrays are not supported; save each field as an array of its own");
    }
    boolean fortranOrder = find(ORDER, dictionary).group(1).equals("True");
    return new NpyHeader(dtype, fortranOrder, shape(dictionary), start + length);
  }

  /** Returns a version 1 header for elements in row-major order. */
  static byte[] encode(String dtype, Shape shape) {
    String dims =
        Arrays.stream(shape.dims()).mapToObj(Long::toString).collect(Collectors.joining(", "));
    String dictionary =
        "{'descr': '%s', 'fortran_order': False, 'shape': (%s), }"
            .formatted(dtype, shape.rank() == 1 ? dims + "," : dims);
    int start = LENGTH_AT + Short.BYTES;
    int padding = Math.floorMod(-(start + dictionary.length() + 1), ALIGNMENT);
    byte[] text = (dictionary + " ".repeat(padding) + "\n").getBytes(ISO_8859_1);
    return ByteBuffer.allocate(start + text.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put((SIGNATURE + "\1\0").getBytes(ISO_8859_1))
        .putShort((short) text.length)
        .put(text)
        .array();
  }

  private static Shape shape(String dictionary) {
    Matcher dims = DIMENSION.matcher(find(SHAPE, dictionary).group(1));
    try {
      long[] sizes = dims.results().mapToLong(dim -> Long.parseLong(dim.group())).toArray();
      Limit.RANK.require(sizes.length, "the rank");
      return Shape.of(sizes);
    } catch (NumberFormatException e) {
      throw new InvalidInputException("the .npy header is damaged: a dimension is too large", e);
    }
  }

  private static Pattern entry(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
  }

  private static MatchResult find(Pattern entry, String dictionary) {
    Matcher matcher = entry.matcher(dictionary);
    if (!matcher.find()) {
      throw new InvalidInputException("the .npy header is damaged; save the array again");
    }
    return matcher;
  }

  private static void requireBytes(MemorySegment file, long count) {
    if (file.byteSize() < count) {
      throw new InvalidInputException("the file is truncated: it ends inside the .npy header");
    }
  }
}
