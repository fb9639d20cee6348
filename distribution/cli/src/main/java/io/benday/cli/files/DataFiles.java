package io.benday.cli.files;

import static io.benday.cli.command.Checks.require;

import io.benday.data.TensorFiles;
import io.benday.error.InvalidInputException;
import io.benday.onnx.Onnx;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The files that commands read and write: those of {@link TensorFiles}, and ONNX's {@code .pb}. */
public final class DataFiles {
  public static final String FORMATS = ".npz, .npy, .safetensors, .pb or .csv";

  private DataFiles() {}

  /** Returns whether the name ends so, with or without a {@code .gz} after that. */
  public static boolean is(Path file, String extension) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(extension) || name.endsWith(extension + ".gz");
  }

  /** Returns whether the format keeps several tensors, each under a name. */
  public static boolean isArchive(Path file) {
    return is(file, ".npz") || is(file, ".safetensors");
  }

  /** Leaves out {@code .pb}, since models have that ending too. */
  static boolean isNamedAsData(Path file) {
    return isArchive(file) || is(file, ".npy") || is(file, ".csv");
  }

  public static void requireOutputFormat(Path file) {
    require(
        isNamedAsData(file) || is(file, ".pb"),
        file + ": the name must end in " + FORMATS + ", to tell the format");
  }

  /** Returns the slot that has the name stored in a {@code .pb} file. */
  public static Optional<Slot> slotNamedIn(Path file, List<Slot> slots) {
    // A file does not say whether it holds a tensor or a sequence, so each kind is tried.
    Set<Class<?>> tried = new HashSet<>();
    for (Slot sample : slots) {
      if (tried.add(sample.type().getClass())) {
        Optional<String> name = nameIn(file, sample);
        for (Slot slot : slots) {
          if (name.equals(Optional.of(slot.name()))) {
            return Optional.of(slot);
          }
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<String> nameIn(Path file, Slot sample) {
    try {
      return Optional.of(Onnx.readDatum(file, sample.type()).name());
    } catch (InvalidInputException _) {
      return Optional.empty(); // Real damage is reported when the file is read for its slot.
    }
  }

  /** Checks a path before the work begins whose result would otherwise be lost. */
  public static void requireWritable(String flag, Path file) {
    Path folder = file.toAbsolutePath().resolveSibling("");
    String place = flag + " " + file + ": ";
    require(!Files.isDirectory(file), place + "that is a folder; name a file");
    require(Files.isDirectory(folder), place + "there is no folder " + folder);
    require(Files.isWritable(folder), place + "the folder " + folder + " is read-only");
  }

  public static void requireWritableModel(String flag, Path file) {
    requireWritable(flag, file);
    require(
        !isNamedAsData(file),
        flag + " " + file + ": that is a data file's name; the model is ONNX, so use .onnx");
  }

  /** Returns whether two paths lead to one existing file. */
  public static boolean areOne(Path first, Path second) {
    try {
      return Files.exists(first) && Files.isSameFile(first, second);
    } catch (IOException _) {
      return false; // Whoever opens the file reports what is wrong with it.
    }
  }

  public static void write(Map<String, Datum> data, Path file) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    (isArchive(file) ? SequenceFiles.spread(data) : data)
        .forEach(
            (name, datum) -> {
              Optional<MapRows> maps = MapRows.of(datum);
              if (maps.isPresent()) {
                tensors.put(name, maps.get().values());
                if (isArchive(file)) {
                  tensors.put(name + ".keys", maps.get().keys());
                }
                return;
              }
              if (!(datum instanceof Tensor tensor)) {
                throw new InvalidInputException(
                    "%s: '%s' is %s, and this format holds a tensor; use .npz, or --json to see it"
                        .formatted(file, name, datum.type()));
              }
              tensors.put(name, tensor);
            });
    boolean oneTensor = data.size() == 1 && data.values().iterator().next() instanceof Tensor;
    if (is(file, ".csv") && !oneTensor) {
      TensorFiles.write(Map.of("table", ResultTable.of(data, tensors, file)), file);
    } else if (is(file, ".pb")) {
      tensors.forEach((name, tensor) -> Onnx.writeTensor(name, tensor, file));
    } else {
      TensorFiles.write(tensors, file);
    }
  }
}
