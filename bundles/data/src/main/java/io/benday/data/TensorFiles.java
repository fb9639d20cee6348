package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.AtomicFile;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Reads and writes named tensors, in the format that a file's name tells: {@code .npy}, {@code
 * .npz}, {@code .safetensors}, {@code .csv} or IDX, each with or without {@code .gz}. A file may be
 * far larger than the heap. Every failure is an {@link InvalidInputException}.
 */
public final class TensorFiles {
  private TensorFiles() {}

  /**
   * Returns a file's tensors in order. They may be read-only views of a mapped file. A {@code
   * .npy}, {@code .csv} or IDX file gives one, named as the file is without its ending. That of a
   * CSV file is {@code [rows, columns]}: {@code int64} if every cell is an integer, else {@code
   * float64}.
   */
  public static SequencedMap<String, Tensor> read(Path file) {
    return DataFile.read(file, DataFile::tensors);
  }

  /** Returns the tensor of a file that holds exactly one. */
  public static Tensor readOne(Path file) {
    Map<String, Tensor> tensors = read(file);
    if (tensors.size() != 1) {
      throw new InvalidInputException(
          "%s: one tensor is wanted, but the file holds %d, %s"
              .formatted(file, tensors.size(), tensors.keySet()));
    }
    return tensors.values().iterator().next();
  }

  /**
   * Replaces the file wholly or not at all. A {@code .npy}, {@code .csv} or IDX file takes one
   * tensor.
   */
  public static void write(Map<String, Tensor> tensors, Path file) {
    AtomicFile.Content content =
        switch (formatToWrite(file)) {
          case NPY -> Npy.encode(onlyOne(tensors, file))::writeTo;
          case NPZ -> out -> Npz.write(tensors, out);
          case SAFETENSORS -> Safetensors.encode(tensors, file);
          case CSV -> Csv.encode(onlyOne(tensors, file));
          case IDX -> Idx.encode(onlyOne(tensors, file), file);
        };
    AtomicFile.write(file, Format.isNamedGzip(file) ? Gzip.compress(content) : content);
  }

  private static Format formatToWrite(Path file) {
    try {
      return Format.of(file);
    } catch (InvalidInputException e) {
      throw e.at(file.toString());
    }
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
