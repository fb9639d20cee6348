package io.benday.ops.linear;

import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A value with a label for each axis, and the steps that an Einsum is made of. */
record LabelledValue(Emitter emitter, Value value, List<Integer> labels) {
  /**
   * Drops the axes of size 1, which thus broadcast, and takes diagonals until labels are unique.
   */
  LabelledValue simplified() {
    List<Integer> kept = labelsWhere(label -> sizeOf(label) != 1);
    LabelledValue result = reshaped(kept, sizesOf(kept));
    for (int label : kept) {
      if (Collections.frequency(result.labels, label) > 1) {
        result = result.diagonal(label);
      }
    }
    return result;
  }

  /** With a label's axes last and flattened, its diagonal is a slice of even steps. */
  private LabelledValue diagonal(int label) {
    List<Integer> others = labelsWhere(other -> other != label);
    long step = 0;
    long length = 1;
    for (int repeat = others.size(); repeat < labels.size(); repeat++) {
      step += length;
      length *= sizeOf(label);
    }
    List<Integer> order = join(others, Collections.nCopies(labels.size() - others.size(), label));
    long[] dims = Arrays.copyOf(sizesOf(others), others.size() + 1);
    dims[others.size()] = length;
    LabelledValue flat = arranged(order).reshaped(join(others, List.of(label)), dims);
    Value diagonal =
        emitter.apply(
            "Slice",
            flat.value,
            emitter.longs(0),
            emitter.longs(length),
            emitter.longs(-1),
            emitter.longs(step));
    return new LabelledValue(emitter, diagonal, flat.labels);
  }

  /** Sums over the axes whose labels are not wanted. */
  LabelledValue keeping(IntPredicate wanted) {
    long[] axes = labelsWhere(wanted.negate()).stream().mapToLong(labels::indexOf).toArray();
    return new LabelledValue(
        emitter, emitter.reduceSum(value, /* keepDims= */ false, axes), labelsWhere(wanted));
  }

  /** Multiplies by another value and sums over the unwanted labels, as one batched MatMul. */
  LabelledValue contract(LabelledValue other, IntPredicate wanted) {
    LabelledValue left = keeping(wanted.or(other::has));
    LabelledValue right = other.keeping(wanted.or(this::has));
    List<Integer> batch = left.labelsWhere(wanted.and(right::has));
    List<Integer> inner = left.labelsWhere(wanted.negate());
    List<Integer> rows = left.labelsWhere(label -> !right.has(label));
    List<Integer> columns = right.labelsWhere(label -> !left.has(label));
    Value product =
        emitter.apply(
            "MatMul", left.asMatrices(batch, rows, inner), right.asMatrices(batch, inner, columns));
    Shape shape =
        Shape.of(left.sizesOf(join(batch, rows))).concat(Shape.of(right.sizesOf(columns)));
    return new LabelledValue(
        emitter, emitter.reshape(product, shape.dims()), join(join(batch, rows), columns));
  }

  private Value asMatrices(List<Integer> batch, List<Integer> rows, List<Integer> columns) {
    long[] dims =
        Stream.of(batch, rows, columns).mapToLong(part -> Shape.of(sizesOf(part)).size()).toArray();
    return emitter.reshape(arranged(join(join(batch, rows), columns)).value, dims);
  }

  /** Transposes into the order in which this value's labels appear in a list. */
  LabelledValue arranged(List<Integer> order) {
    List<Integer> sorted = order.stream().filter(this::has).toList();
    if (sorted.equals(labels)) {
      return this;
    }
    long[] permutation =
        sorted.stream()
            .distinct()
            .flatMapToInt(
                label ->
                    IntStream.range(0, labels.size()).filter(at -> labels.get(at).equals(label)))
            .asLongStream()
            .toArray();
    return new LabelledValue(emitter, emitter.transpose(value, permutation), sorted);
  }

  private LabelledValue reshaped(List<Integer> newLabels, long[] dims) {
    boolean same = value.shape().equals(Shape.of(dims));
    return new LabelledValue(emitter, same ? value : emitter.reshape(value, dims), newLabels);
  }

  private boolean has(int label) {
    return labels.contains(label);
  }

  private List<Integer> labelsWhere(IntPredicate test) {
    return labels.stream().filter(test::test).toList();
  }

  private long sizeOf(int label) {
    return value.shape().dim(labels.indexOf(label));
  }

  private long[] sizesOf(List<Integer> some) {
    return some.stream().mapToLong(this::sizeOf).toArray();
  }

  private static List<Integer> join(List<Integer> first, List<Integer> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
