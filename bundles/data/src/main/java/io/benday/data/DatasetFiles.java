package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;

/** Finds the columns of a {@link Dataset} in a file or a folder. */
final class DatasetFiles {
  private DatasetFiles() {}

  static Dataset open(Path path) {
    if (Files.isDirectory(path)) {
      return ofFolder(path);
    }
    return DataFile.read(
        path, file -> file.format() == Format.CSV ? ofCsv(file) : Dataset.of(file.tensors()));
  }

  private static Dataset ofCsv(DataFile file) {
    Sheet sheet = Sheet.read(file.content(), CsvLayout.Header.LIKELY);
    if (!sheet.hasHeader()) {
      return Dataset.of(file.named(sheet.toTensor()));
    }
    SequencedMap<String, RowSource> columns = new LinkedHashMap<>();
    for (Column column : sheet.columns()) {
      String name = column.name().isEmpty() ? "column " + (column.index() + 1) : column.name();
      if (columns.put(name, RowSource.of(sheet, column, file.path().toString())) != null) {
        throw new InvalidInputException("two columns are named '" + name + "'; rename one");
      }
    }
    return new Dataset(columns, sheet.rowCount());
  }

  private static Dataset ofFolder(Path folder) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    for (Path file : dataFilesIn(folder)) {
      for (Map.Entry<String, Tensor> named : TensorFiles.read(file).entrySet()) {
        if (tensors.put(named.getKey(), named.getValue()) != null) {
          throw new InvalidInputException(
              "%s: another file in the folder gives the column '%s' too; move one of them away"
                  .formatted(file, named.getKey()));
        }
      }
    }
    if (tensors.isEmpty()) {
      throw new InvalidInputException(
          folder + ": the folder has no .npy, .npz, .safetensors, .csv or IDX file");
    }
    try {
      return Dataset.of(tensors);
    } catch (InvalidInputException e) {
      throw e.at(folder.toString());
    }
  }

  private static List<Path> dataFilesIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> Files.isRegularFile(file) && Format.namedBy(file).isPresent())
          .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new InvalidInputException(folder + ": the folder cannot be listed", e);
    }
  }
}
