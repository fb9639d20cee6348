package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.internal.io.FileBytes;
import io.benday.onnx.wire.Wire;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The files in which a model keeps tensors. Each is mapped once. */
final class ExternalFiles {
  static final String LOCATION = "location";
  static final String OFFSET = "offset";
  static final String LENGTH = "length";

  private final Function<String, MemorySegment> opener;
  private final Map<String, MemorySegment> filesByLocation = new HashMap<>();

  /** Takes what gives the bytes at a location. */
  ExternalFiles(Function<String, MemorySegment> opener) {
    this.opener = opener;
  }

  static ExternalFiles beside(Path model) {
    return new ExternalFiles(location -> open(model, location));
  }

  /** Returns those of a model that came from bytes, which has no folder. */
  static ExternalFiles none() {
    return new ExternalFiles(
        location -> {
          throw new InvalidModelException(
              "its data is in the external file '%s'; read the model from its path, or as a resource"
                  .formatted(location));
        });
  }

  /** Returns the bytes at a place; {@code needed} of them, where the place gives no length. */
  MemorySegment slice(List<Wire.Property> place, long needed) {
    Map<String, String> properties = new HashMap<>();
    place.forEach(property -> properties.put(property.getKey(), property.getValue()));
    String location = properties.getOrDefault(LOCATION, "");
    long offset = count(properties, OFFSET, 0);
    long length = count(properties, LENGTH, needed);
    MemorySegment file = filesByLocation.computeIfAbsent(location, opener);
    if (length > file.byteSize() - offset) {
      throw new InvalidModelException(
          "external data file '%s' is truncated: it has %d bytes, and %d are needed from byte %d on"
              .formatted(location, file.byteSize(), length, offset));
    }
    return file.asSlice(offset, length);
  }

  private static MemorySegment open(Path model, String location) {
    try {
      Path folder = folderOf(model).toRealPath();
      Path file = folder.resolve(location).normalize();
      if (!file.startsWith(folder)) {
        throw outside(location);
      }
      if (!Files.isRegularFile(file)) {
        throw new InvalidModelException(
            "external data file '%s' is missing; put it in %s".formatted(location, folder));
      }
      // Model caches link both the model and its data into one other folder.
      Path target = file.toRealPath();
      if (!target.startsWith(folder) && !target.startsWith(folderOf(model.toRealPath()))) {
        throw outside(location);
      }
      return FileBytes.read(file);
    } catch (IOException | InvalidPathException e) {
      throw unreadable(location, e);
    }
  }

  static InvalidModelException unreadable(String location, Exception cause) {
    return new InvalidModelException(
        "external data file '" + location + "' cannot be read: " + cause.getMessage(), cause);
  }

  private static Path folderOf(Path file) {
    return file.toAbsolutePath().resolveSibling("");
  }

  static InvalidModelException outside(String location) {
    return new InvalidModelException(
        "external data file '" + location + "' is outside the model's folder, so it is not read");
  }

  private static long count(Map<String, String> properties, String key, long fallback) {
    String text = properties.get(key);
    if (text != null && !text.matches("[0-9]{1,18}")) {
      throw new InvalidModelException(
          "the " + key + " of its external data, '" + text + "', is not a number of bytes");
    }
    return text == null ? fallback : Long.parseLong(text);
  }
}
