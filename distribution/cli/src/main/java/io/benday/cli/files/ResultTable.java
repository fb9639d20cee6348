package io.benday.cli.files;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.terminal.Units;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;

/** Lays several results side by side as the cells of a CSV file, under a header. */
final class ResultTable {
  private ResultTable() {}

  /**
   * A result with several columns names them {@code name.0}, {@code name.1}, or by a map's keys.
   *
   * @param tensors each of the results as a tensor
   */
  static Tensor of(Map<String, Datum> results, Map<String, Tensor> tensors, Path file) {
    long rows = tensors.values().stream().mapToLong(ResultTable::rows).findFirst().orElse(0);
    List<String> cells = new ArrayList<>();
    tensors.forEach(
        (name, tensor) -> {
          require(
              rows(tensor) == rows,
              "%s: '%s' has %s, and the first output %d, so they make no table; use .npz"
                  .formatted(file, name, Units.count(rows(tensor), "row"), rows));
          cells.addAll(header(name, Objects.requireNonNull(results.get(name)), width(tensor)));
        });
    int columns = cells.size();
    for (long row = 0; row < rows; row++) {
      for (Tensor tensor : tensors.values()) {
        long width = width(tensor);
        LongStream.range(row * width, (row + 1) * width)
            .forEach(at -> cells.add(tensor.format(at)));
      }
    }
    return Tensor.of(cells.toArray(String[]::new), rows + 1, columns);
  }

  private static List<String> header(String name, Datum result, long width) {
    Optional<Tensor> keys = MapRows.flatMaps(result).stream().findFirst().map(MapDatum::keys);
    if (width == 1 && keys.isEmpty()) {
      return List.of(name);
    }
    return LongStream.range(0, width)
        .mapToObj(at -> name + "." + keys.map(it -> it.format(at)).orElse(Long.toString(at)))
        .toList();
  }

  private static long rows(Tensor tensor) {
    return tensor.shape().rank() == 0 ? 1 : tensor.shape().dim(0);
  }

  private static long width(Tensor tensor) {
    return tensor.shape().rank() == 0 ? 1 : tensor.shape().size(1, tensor.shape().rank());
  }
}
