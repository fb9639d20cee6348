package io.benday.spark.columns;

import io.benday.error.InvalidInputException;
import io.benday.session.ValueInfo;
import io.benday.tensor.Tensor;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** The columns that feed a model. */
public final class Inputs implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<InputColumn> columns;

  /**
   * Finds a column for each input, and checks its type.
   *
   * @param chosen columns by input; the other inputs take those of their own names
   */
  public Inputs(List<ValueInfo> inputs, Map<String, String> chosen, StructType schema) {
    requireAmong("input", inputs, chosen);
    columns =
        inputs.stream()
            .map(it -> new InputColumn(it, chosen.getOrDefault(it.name(), it.name()), schema))
            .toList();
  }

  static void requireAmong(String kind, List<ValueInfo> known, Map<String, String> chosen) {
    List<String> names = known.stream().map(ValueInfo::name).toList();
    for (String name : chosen.keySet()) {
      if (!names.contains(name)) {
        throw new InvalidInputException(
            "there is no %s named '%s'; the model has %s"
                .formatted(kind, name, String.join(", ", names)));
      }
    }
  }

  /** Returns a row as a batch of one. */
  public Map<String, Tensor> read(Row row) {
    Map<String, Tensor> batch = new LinkedHashMap<>();
    columns.forEach(column -> batch.put(column.input, column.read(row)));
    return batch;
  }
}
