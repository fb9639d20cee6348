package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.data.Dataset;
import io.benday.error.InvalidInputException;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * The rows of a data set, in some order, as a session takes them. Only a batch at a time is copied
 * and converted.
 *
 * @param stored the tensors as the files hold them
 */
public record Batches(Map<String, Tensor> stored, Dataset dataset, Conversion conversion) {
  /** Some rows of every tensor. */
  public record Batch(int rows, Map<String, Tensor> tensors) {}

  /** The first axis of each tensor counts rows. A scalar has none, and goes with every batch. */
  public static Batches of(Map<String, ? extends Datum> data, Conversion conversion) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    data.forEach(
        (name, datum) -> {
          if (!(datum instanceof Tensor tensor)) {
            throw new InvalidInputException("'" + name + "' is no tensor, so it has no rows");
          }
          tensors.put(name, tensor);
        });
    Map<String, Tensor> columns = new LinkedHashMap<>(tensors);
    columns.values().removeIf(tensor -> tensor.shape().rank() == 0);
    Dataset dataset = Dataset.of(columns);
    require(dataset.rowCount() > 0, "the data has no rows");
    return new Batches(tensors, dataset, conversion);
  }

  public long rows() {
    return dataset.rowCount();
  }

  public Batches shuffled(long seed) {
    return new Batches(stored, dataset.shuffled(seed), conversion);
  }

  /** Returns the rows at positions {@code [from, to)} of the present order. */
  public Batches slice(long from, long to) {
    return new Batches(stored, dataset.slice(from, to), conversion);
  }

  public Batch whole() {
    Map<String, Tensor> batch = new LinkedHashMap<>(stored);
    batch.putAll(dataset.rows(LongStream.range(0, rows()).toArray()));
    batch.replaceAll(conversion::apply);
    return new Batch(Math.toIntExact(rows()), batch);
  }
}
