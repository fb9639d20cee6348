package io.benday.data;

import io.benday.error.InvalidInputException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of data file, and how their names end. */
enum Format {
  NPY("\\.npy"),
  NPZ("\\.npz"),
  SAFETENSORS("\\.safetensors"),
  CSV("\\.csv"),
  /** As in {@code train-images-idx3-ubyte}, which some unpackers give a dot, or {@code x.idx}. */
  IDX("[-._]idx[0-9]+-[a-z]+|\\.idx[0-9]*");

  private final Pattern ending;

  Format(String ending) {
    this.ending = Pattern.compile("(" + ending + ")$", Pattern.CASE_INSENSITIVE);
  }

  static Optional<Format> namedBy(Path file) {
    String name = unzippedName(file);
    return Arrays.stream(values()).filter(format -> format.ending.matcher(name).find()).findFirst();
  }

  /** IDX has no settled extension, so it alone is known by its content too. */
  static Format of(Path file, MemorySegment content) {
    return namedBy(file).isEmpty() && Idx.isRecognised(content) ? IDX : of(file);
  }

  static Format of(Path file) {
    return namedBy(file)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "the name must end in .npy, .npz, .safetensors, .csv or .idx, with or without"
                        + " .gz, to tell the format"));
  }

  static boolean isNamedGzip(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(Gzip.EXTENSION);
  }

  /** Returns the file's name without the part that tells the format. */
  String stem(Path file) {
    return ending.matcher(unzippedName(file)).replaceFirst("");
  }

  private static String unzippedName(Path file) {
    String name = String.valueOf(file.getFileName());
    return isNamedGzip(file) ? name.substring(0, name.length() - Gzip.EXTENSION.length()) : name;
  }
}
