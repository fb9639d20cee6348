package io.benday.session.flow;

import io.benday.error.InvalidInputException;
import io.benday.session.run.Signature;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A batch, cut by rows into parts that share its memory. The model's first input that has an axis
 * says how many rows there are. Inputs without rows, such as a scalar or a mask of fixed shape, go
 * to every part whole.
 */
public final class MicroBatches {
  private final List<Long> sizes;
  private final List<Map<String, ? extends Datum>> parts = new ArrayList<>();

  /** Cuts a batch into that many parts or, where it has too few rows, into fewer. */
  public MicroBatches(Signature signature, Map<String, ? extends Datum> fed, int count) {
    String lead = signature.batchInput().filter(name -> Rows.of(fed.get(name)) > 0).orElse(null);
    if (count == 1 || lead == null) {
      sizes = List.of(Rows.NONE);
      parts.add(fed);
      return;
    }
    Map<String, ? extends Datum> batch = flattened(signature, fed, lead, count);
    long rows = Rows.of(batch.get(lead));
    sizes = sizes(signature, lead, rows, count);
    long from = 0;
    for (long size : sizes) {
      Map<String, Datum> part = new LinkedHashMap<>(batch);
      for (String name : batch.keySet()) {
        if (batch.get(name) instanceof Tensor all
            && hasRows(signature, name, all.shape(), lead, rows)) {
          part.put(name, all.rows(from, from + size));
        }
      }
      parts.add(part);
      from += size;
    }
  }

  /** Returns the input shapes of each distinct part of a batch of these shapes, largest first. */
  public static List<Map<String, Shape>> shapes(
      Signature signature, Map<String, Shape> batch, int count) {
    Optional<String> lead = signature.batchInput();
    Shape first = lead.map(batch::get).orElse(Shape.SCALAR);
    if (count == 1 || !first.isStatic() || first.rank() == 0 || first.dim(0) == 0) {
      return List.of(batch);
    }
    long rows = first.dim(0);
    List<Map<String, Shape>> distinct = new ArrayList<>();
    for (long size :
        sizes(signature, lead.orElseThrow(), rows, count).stream().distinct().toList()) {
      Map<String, Shape> part = new LinkedHashMap<>(batch);
      part.replaceAll(
          (name, shape) ->
              hasRows(signature, name, shape, lead.orElseThrow(), rows)
                  ? shape.withDim(0, size)
                  : shape);
      distinct.add(part);
    }
    return distinct;
  }

  public List<Map<String, ? extends Datum>> parts() {
    return parts;
  }

  /** Returns the rows of each part; -1 for a batch that was not cut. */
  public List<Long> sizes() {
    return sizes;
  }

  /** Returns an output for the whole batch: its parts' rows, or the last part's if it has none. */
  public Datum join(List<Datum> values) {
    if (values.size() == 1 || !(values.getFirst() instanceof Tensor first)) {
      return values.getLast();
    }
    List<Tensor> tensors = new ArrayList<>();
    for (int index = 0; index < values.size(); index++) {
      if (!(values.get(index) instanceof Tensor part)
          || Rows.of(part) != sizes.get(index)
          || !Rows.rowShape(part).equals(Rows.rowShape(first))) {
        return values.getLast();
      }
      tensors.add(part);
    }
    return Rows.join(tensors, first.shape().withDim(0, sizes.stream().reduce(0L, Long::sum)));
  }

  /** Sizes differ by one at most. A model of fixed batch size takes only parts of that size. */
  private static List<Long> sizes(Signature signature, String lead, long rows, int count) {
    long fixed = signature.declaredRows(lead);
    if (fixed > 0 && (rows % fixed != 0 || rows / fixed > count)) {
      throw new InvalidInputException(
          ("input '%s' has %d rows, but the model's batch size is fixed at %d, so %d micro-batches"
                  + " hold a multiple of that up to %d; for another batch size, export the model"
                  + " with that dimension dynamic")
              .formatted(lead, rows, fixed, count, fixed * count));
    }
    int used = (int) (fixed > 0 ? rows / fixed : Math.min(rows, count));
    return IntStream.range(0, used).mapToObj(i -> rows / used + (i < rows % used ? 1 : 0)).toList();
  }

  private static boolean hasRows(
      Signature signature, String name, Shape shape, String lead, long rows) {
    if (shape.rank() == 0 || signature.declaredRows(name) != signature.declaredRows(lead)) {
      return signature.declaredRows(name) == Shape.UNKNOWN
          && shape.rank() > 0
          && shape.dim(0) == rows;
    }
    // Uncut, too few rows could fit a micro-batch by chance.
    if (shape.dim(0) != rows
        && shape.dim(0) != signature.declaredRows(name)
        && (shape.dim(0) != 1 || signature.label().equals(Optional.of(name)))) {
      throw new InvalidInputException(
          "input '%s' has %d rows and '%s' has %d; a batch is cut into micro-batches along its first axis, so they must agree"
              .formatted(lead, rows, name, shape.dim(0)));
    }
    return shape.dim(0) == rows;
  }

  /** Takes a batch that comes as {@code [micro-batches, replicas, rows, ...]}, as PopART's do. */
  private static Map<String, ? extends Datum> flattened(
      Signature signature, Map<String, ? extends Datum> fed, String lead, int count) {
    if (!(fed.get(lead) instanceof Tensor first
        && signature.required().get(lead) instanceof TensorType declared
        && declared.shape().isRanked())) {
      return fed;
    }
    int added = first.shape().rank() - declared.shape().rank();
    if (added < 1 || added > 2 || first.shape().slice(0, added).size() != count) {
      return fed;
    }
    int axes = added + 1;
    Shape leading = first.shape().slice(0, axes);
    Map<String, Datum> flat = new LinkedHashMap<>(fed);
    flat.replaceAll(
        (_, datum) ->
            datum instanceof Tensor tensor
                    && tensor.shape().rank() >= axes
                    && tensor.shape().slice(0, axes).equals(leading)
                ? tensor.reshape(
                    tensor.shape().slice(added, tensor.shape().rank()).withDim(0, leading.size()))
                : datum);
    return flat;
  }
}
