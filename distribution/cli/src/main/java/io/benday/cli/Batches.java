package io.benday.cli;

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
record Batches(Map<String, Tensor> stored, Dataset dataset, Conversion conversion) {
  /** Some rows of every tensor. */
  record Batch(int rows, Map<String, Tensor> tensors) {}

  /** The first axis of each tensor counts rows. A scalar has none, and goes with every batch. */
  static Batches of(Map<String, ? extends Datum> data, Conversion conversion) {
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
    Subcommand.require(dataset.rowCount() > 0, "the data has no rows");
    return new Batches(tensors, dataset, conversion);
  }

  long rows() {
    return dataset.rowCount();
  }

  Batches shuffled(long seed) {
    return new Batches(stored, dataset.shuffled(seed), conversion);
  }

  /** Returns the rows at positions {@code [from, to)} of the present order. */
  Batches slice(long from, long to) {
    return new Batches(stored, dataset.slice(from, to), conversion);
  }

  Batch whole() {
    Map<String, Tensor> batch = new LinkedHashMap<>(stored);
    batch.putAll(dataset.rows(LongStream.range(0, rows()).toArray()));
    batch.replaceAll(conversion::apply);
    return new Batch(Math.toIntExact(rows()), batch);
  }
}
