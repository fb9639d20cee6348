package io.benday.data;

import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.internal.io.FileBytes;
import io.benday.internal.io.Unpacking;
import io.benday.tensor.Tensor;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;

/** A file whose format is known, and whose content is no longer gzipped. */
record DataFile(Path path, Format format, MemorySegment content, Unpacking unpacking) {

  /** Hands a file to a reader, and puts the file's name into any error. */
  static <T> T read(Path path, Function<DataFile, T> reader) {
    MemorySegment bytes = FileBytes.read(path);
    try {
      Unpacking unpacking = new Unpacking(bytes.byteSize());
      MemorySegment content = Gzip.inflateIfCompressed(bytes, unpacking);
      Format format = Format.of(path, content);
      if (content.byteSize() == 0) {
        throw new InvalidInputException("the file is empty");
      }
      return reader.apply(new DataFile(path, format, content, unpacking));
    } catch (BendayException e) {
      throw new InvalidInputException(path + ": " + e.getMessage(), e);
    } catch (OutOfMemoryError e) {
      throw new InvalidInputException(
          "%s: reading it takes more than the heap's %d MiB; raise -Xmx"
              .formatted(path, Runtime.getRuntime().maxMemory() >> 20),
          e);
    }
  }

  SequencedMap<String, Tensor> tensors() {
    return switch (format) {
      case NPY -> named(Npy.read(content, unpacking));
      case NPZ -> Npz.read(content, unpacking);
      case SAFETENSORS -> Safetensors.read(content);
      case CSV -> named(Csv.read(content));
      case IDX -> named(Idx.read(content));
    };
  }

  /** Names a file's only tensor for the file. */
  SequencedMap<String, Tensor> named(Tensor tensor) {
    return new LinkedHashMap<>(Map.of(format.stem(path), tensor));
  }
}
