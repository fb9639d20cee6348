package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.io.FileBytes;
import io.benday.onnx.wire.Wire;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files in which a model keeps tensors. Each is mapped once. */
final class ExternalFiles {
  static final String LOCATION = "location";
  static final String OFFSET = "offset";
  static final String LENGTH = "length";

  private final @Nullable Path model;
  private final Map<String, MemorySegment> filesByLocation = new HashMap<>();

  /** Takes null for a model that came from no file. */
  ExternalFiles(@Nullable Path model) {
    this.model = model;
  }

  /** Returns the bytes at a place; {@code needed} of them, where the place gives no length. */
  MemorySegment slice(List<Wire.Property> place, long needed) {
    Map<String, String> properties = new HashMap<>();
    place.forEach(property -> properties.put(property.getKey(), property.getValue()));
    String location = properties.getOrDefault(LOCATION, "");
    long offset = count(properties, OFFSET, 0);
    long length = count(properties, LENGTH, needed);
    MemorySegment file = filesByLocation.computeIfAbsent(location, this::open);
    if (length > file.byteSize() - offset) {
      throw new InvalidModelException(
          "external data file '%s' is truncated: it has %d bytes, and %d are needed from byte %d on"
              .formatted(location, file.byteSize(), length, offset));
    }
    return file.asSlice(offset, length);
  }

  private MemorySegment open(String location) {
    if (model == null) {
      throw new InvalidModelException(
          "its data is in the external file '" + location + "'; read the model from its path");
    }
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
      throw new InvalidModelException(
          "external data file '" + location + "' cannot be read: " + e.getMessage(), e);
    }
  }

  private static Path folderOf(Path file) {
    return file.toAbsolutePath().resolveSibling("");
  }

  private static InvalidModelException outside(String location) {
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
