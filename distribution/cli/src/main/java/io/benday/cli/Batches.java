package io.benday.cli;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** The rows of a data set, in some order, which are handed out a batch at a time. */
final class Batches {
  /** Some rows of every tensor. */
  record Batch(int rows, Map<String, Tensor> tensors) {}

  private final Map<String, Tensor> tensors;
  private final List<Integer> order;

  private Batches(Map<String, Tensor> tensors, List<Integer> order) {
    this.tensors = tensors;
    this.order = order;
  }

  /** The first axis of each tensor counts rows. A scalar has none, and goes with every batch. */
  static Batches of(Map<String, ? extends Datum> data) {
    Map<String, Tensor> tensors = new LinkedHashMap<>();
    Map<String, Long> rows = new LinkedHashMap<>();
    data.forEach(
        (name, datum) -> {
          if (!(datum instanceof Tensor tensor)) {
            throw new InvalidInputException("'" + name + "' is no tensor, so it has no rows");
          }
          tensors.put(name, tensor);
          if (tensor.shape().rank() > 0) {
            rows.put(name, tensor.shape().dim(0));
          }
        });
    if (rows.values().stream().distinct().count() > 1) {
      throw new InvalidInputException("the tensors differ in their numbers of rows: " + rows);
    }
    int count = Math.toIntExact(rows.values().stream().findFirst().orElse(0L));
    Subcommand.require(count > 0, "the data has no rows");
    return new Batches(tensors, IntStream.range(0, count).boxed().toList());
  }

  int rows() {
    return order.size();
  }

  Batches shuffled(Random random) {
    List<Integer> shuffled = new ArrayList<>(order);
    Collections.shuffle(shuffled, random);
    return new Batches(tensors, shuffled);
  }

  /** Returns the rows at positions {@code [from, to)} of the present order. */
  Batches slice(int from, int to) {
    return new Batches(tensors, order.subList(from, to));
  }

  /** Returns batches of a size, of which the last may be short. Each is made as it is needed. */
  Iterable<Batch> ofSize(int size) {
    return () ->
        IntStream.range(0, Math.ceilDiv(rows(), size))
            .mapToObj(n -> slice(n * size, (int) Math.min(rows(), (n + 1L) * size)).whole())
            .iterator();
  }

  Batch whole() {
    Map<String, Tensor> batch = new LinkedHashMap<>();
    tensors.forEach(
        (name, tensor) -> batch.put(name, tensor.shape().rank() == 0 ? tensor : gather(tensor)));
    return new Batch(rows(), batch);
  }

  private Tensor gather(Tensor source) {
    long rowSize = source.shape().size(1, source.shape().rank());
    Tensor batch = Tensor.zeros(source.type().withShape(source.shape().withDim(0, rows())));
    for (int row = 0; row < rows(); row++) {
      batch.copyFrom(row * rowSize, source, order.get(row) * rowSize, rowSize);
    }
    return batch;
  }
}
