package io.benday.spark.cluster;

import static java.util.Objects.requireNonNull;

import io.benday.error.InvalidInputException;
import io.benday.session.ValueInfo;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Cuts a model's inputs along their first axis, and joins such pieces. As with micro-batches, the
 * first input that has an axis says how many rows there are, and inputs without rows go to every
 * piece whole.
 */
public final class Rows {
  private final Map<String, Long> declared = new LinkedHashMap<>();

  public Rows(List<ValueInfo> inputs) {
    for (ValueInfo input : inputs) {
      if (input.type() instanceof TensorType type && !type.shape().equals(Shape.SCALAR)) {
        Shape shape = type.shape();
        declared.put(input.name(), shape.isRanked() ? shape.dimOrUnknown(0) : Shape.UNKNOWN);
      }
    }
    if (declared.isEmpty()) {
      throw new InvalidInputException("no input of the model has rows for Spark to share");
    }
  }

  /** Returns the batch size if the model fixes it, and else 0. */
  public int fixed() {
    return (int) Math.max(0, declared.values().iterator().next());
  }

  /** Returns the number of rows that every piece is a multiple of. */
  public int granule() {
    return Math.max(1, fixed());
  }

  public long count(Map<String, Tensor> batch) {
    String lead = declared.keySet().iterator().next();
    Shape shape = requireNonNull(batch.get(lead), lead).shape();
    if (shape.rank() == 0) {
      throw new InvalidInputException("input '" + lead + "' has no rows for Spark to share");
    }
    return shape.dim(0);
  }

  /** Cuts a batch into shares as even as can be: one for each task, while the rows last. */
  List<Map<String, Tensor>> shares(Map<String, Tensor> batch, int tasks) {
    long granules = count(batch) / granule();
    List<Map<String, Tensor>> shares = new ArrayList<>();
    long from = 0;
    for (int task = 0; task < Math.min(tasks, granules); task++) {
      long size = (granules / tasks + (task < granules % tasks ? 1 : 0)) * granule();
      shares.add(slice(batch, from, from + size));
      from += size;
    }
    return shares;
  }

  /** Returns which of the {@link #shares} of so many granules holds one of them. */
  static int shareOf(long granule, long granules, int tasks) {
    long small = granules / tasks;
    long inLarger = granules % tasks * (small + 1);
    return (int)
        (granule < inLarger
            ? granule / (small + 1)
            : granules % tasks + (granule - inLarger) / small);
  }

  public Map<String, Tensor> slice(Map<String, Tensor> batch, long from, long to) {
    long rows = count(batch);
    Map<String, Tensor> slice = new LinkedHashMap<>(batch);
    slice.replaceAll((name, all) -> hasRows(name, all, rows) ? all.rows(from, to) : all);
    return slice;
  }

  private boolean hasRows(String name, Tensor tensor, long rows) {
    long own = declared.getOrDefault(name, Shape.UNKNOWN);
    if (tensor.shape().rank() == 0 || !(own == Shape.UNKNOWN || own == fixed())) {
      return false;
    }
    long given = tensor.shape().dim(0);
    // Uncut, too few rows could fit a piece by chance.
    if (given != rows && given != own && given != 1 && own == declared.values().iterator().next()) {
      throw new InvalidInputException(
          "input '%s' has %d rows and '%s' has %d; Spark shares them by rows, so they must agree"
              .formatted(declared.keySet().iterator().next(), rows, name, given));
    }
    return given == rows;
  }

  /** Returns the rows of all the pieces, in their order. */
  public static Map<String, Tensor> join(List<Map<String, Tensor>> pieces) {
    Map<String, Tensor> whole = new LinkedHashMap<>();
    for (String name : pieces.getFirst().keySet()) {
      whole.put(
          name, join(name, pieces.stream().map(piece -> requireNonNull(piece.get(name))).toList()));
    }
    return whole;
  }

  private static Tensor join(String name, List<Tensor> pieces) {
    Tensor first = pieces.getFirst();
    Shape shape =
        first.shape().withDim(0, pieces.stream().mapToLong(it -> it.shape().dim(0)).sum());
    Tensor whole = Tensor.zeros(first.type().withShape(shape));
    long filled = 0;
    for (Tensor piece : pieces) {
      if (!piece.shape().withDim(0, shape.dim(0)).equals(shape)) {
        throw new InvalidInputException(
            "'%s' is %s for some rows and %s for others, so they cannot be joined; pad them alike"
                .formatted(name, first.type(), piece.type()));
      }
      whole.copyFrom(filled, piece, 0, piece.size());
      filled += piece.size();
    }
    return whole;
  }
}
