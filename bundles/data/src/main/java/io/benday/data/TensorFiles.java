package io.benday.data;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.io.AtomicFile;
import io.benday.io.FileBytes;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Reads and writes named tensors, in the format that a file's extension names: {@code .npy}, {@code
 * .npz}, {@code .safetensors} or {@code .csv}. Every failure is an {@link InvalidInputException}.
 */
public final class TensorFiles {
  private enum Format {
    NPY,
    NPZ,
    SAFETENSORS,
    CSV;

    String extension() {
      return "." + name().toLowerCase(Locale.ROOT);
    }

    static Format of(Path file) {
      for (Format format : values()) {
        if (file.toString().toLowerCase(Locale.ROOT).endsWith(format.extension())) {
          return format;
        }
      }
      throw new InvalidInputException(
          file + ": the name must end in .npy, .npz, .safetensors or .csv, to tell the format");
    }
  }

  private TensorFiles() {}

  /**
   * Returns a file's tensors in order. They may be read-only views of the mapped file. A {@code
   * .npy} or {@code .csv} file gives one, named as the file is without its extension. That of a CSV
   * file is {@code [rows, columns]}: {@code int64} if every cell is an integer, else {@code
   * float64}.
   */
  public static SequencedMap<String, Tensor> read(Path file) {
    MemorySegment bytes = FileBytes.read(file);
    Format format = Format.of(file);
    try {
      if (bytes.byteSize() == 0) {
        throw new InvalidInputException("the file is empty");
      }
      return switch (format) {
        case NPY -> namedFor(file, Npy.read(bytes));
        case NPZ -> Npz.read(file, bytes);
        case SAFETENSORS -> Safetensors.read(bytes);
        case CSV -> namedFor(file, Csv.read(bytes));
      };
    } catch (BendayException e) {
      throw new InvalidInputException(file + ": " + e.getMessage(), e);
    }
  }

  /** Replaces the file wholly or not at all. A {@code .npy} or {@code .csv} takes one tensor. */
  public static void write(Map<String, Tensor> tensors, Path file) {
    AtomicFile.Content content =
        switch (Format.of(file)) {
          case NPY -> Npy.encode(onlyOne(tensors, file))::writeTo;
          case NPZ -> out -> Npz.write(tensors, out);
          case SAFETENSORS -> Safetensors.encode(tensors, file);
          case CSV -> Csv.encode(onlyOne(tensors, file));
        };
    AtomicFile.write(file, content);
  }

  private static SequencedMap<String, Tensor> namedFor(Path file, Tensor tensor) {
    String name = String.valueOf(file.getFileName());
    return new LinkedHashMap<>(Map.of(name.substring(0, name.lastIndexOf('.')), tensor));
  }

  private static Tensor onlyOne(Map<String, Tensor> tensors, Path file) {
    if (tensors.size() != 1) {
      throw new InvalidInputException(
          "%s: this format holds one tensor, but there are %d, %s; write .npz or .safetensors"
              .formatted(file, tensors.size(), tensors.keySet()));
    }
    return tensors.values().iterator().next();
  }
}
