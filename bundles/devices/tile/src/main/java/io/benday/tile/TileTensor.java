package io.benday.tile;

import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A view of elements of a {@link TileGraph}'s variables. Making one moves no data, and one element
 * may appear in it many times. Immutable.
 */
public final class TileTensor {
  final List<Variable> variables;

  private final DataType type;

  /** The ids of the elements that {@link #map} picks from. */
  private final Indices source;

  private final ElementMap map;
  private @Nullable Indices ids;

  TileTensor(List<Variable> variables, DataType type, Indices source, ElementMap map) {
    this.variables = variables;
    this.type = type;
    this.source = source;
    this.map = map;
  }

  /** Returns the type of the elements. */
  public DataType dataType() {
    return type;
  }

  /** Returns the dimensions, all of which are known. */
  public Shape shape() {
    return map.shape();
  }

  /** Returns the element type and the shape together. */
  public TensorType type() {
    return new TensorType(type, shape());
  }

  /** Returns the number of dimensions. */
  public int rank() {
    return shape().rank();
  }

  /** Returns the size of an axis, which counts from the end if negative. */
  public long dim(int axis) {
    return shape().dim(axis);
  }

  /** Returns the number of elements. */
  public long size() {
    return shape().size();
  }

  /** Returns positions {@code [from, to)} along an axis. */
  public TileTensor slice(int axis, long from, long to) {
    Objects.checkFromToIndex(from, to, dim(axis));
    return withMap(map.slice(axis, from, to - from, 1));
  }

  /** Returns a block of the leading axes: {@code [from[i], to[i])} along axis i. */
  public TileTensor slice(long[] from, long[] to) {
    if (from.length != to.length || from.length > rank()) {
      throw new IllegalArgumentException(
          "%s to %s is no block of %s".formatted(Arrays.toString(from), Arrays.toString(to), this));
    }
    TileTensor block = this;
    for (int axis = 0; axis < from.length; axis++) {
      block = block.slice(axis, from[axis], to[axis]);
    }
    return block;
  }

  /** Returns the view whose axis {@code i} is this one's {@code axes[i]}. */
  public TileTensor dimShuffle(long... axes) {
    if (!Arrays.equals(
        Arrays.stream(axes).sorted().toArray(), LongStream.range(0, rank()).toArray())) {
      throw new IllegalArgumentException(
          Arrays.toString(axes) + " is no order of the axes of " + this);
    }
    return withMap(map.permute(axes));
  }

  /**
   * Returns the same elements in row-major order under other dimensions, none of which may be -1.
   */
  public TileTensor reshape(long... dims) {
    return reshape(Shape.of(dims));
  }

  /**
   * Returns the same elements in row-major order under another shape.
   *
   * @throws IllegalArgumentException if that has another size, or an open dimension
   */
  public TileTensor reshape(Shape target) {
    if (!target.isStatic() || target.size() != size()) {
      throw new IllegalArgumentException(this + " cannot be reshaped to " + target);
    }
    return target.equals(shape()) ? this : view(ElementMap.dense(target));
  }

  /** Returns the elements as a vector, in row-major order. */
  public TileTensor flatten() {
    return reshape(size());
  }

  /** Repeats elements by NumPy's rule. */
  public TileTensor broadcast(Shape target) {
    if (!shape().mayBroadcastTo(target)) {
      throw new IllegalArgumentException(this + " cannot be broadcast to " + target);
    }
    return target.equals(shape()) ? this : view(ElementMap.broadcast(shape(), target));
  }

  /** Returns what a map picks from this tensor's elements in row-major order. */
  public TileTensor view(ElementMap outer) {
    return map.then(outer)
        .map(this::withMap)
        .orElseGet(() -> new TileTensor(variables, type, ids(), outer));
  }

  /** Returns the elements at these row-major positions, as a vector. */
  public TileTensor select(Indices positions) {
    return withIds(ids().at(positions), Shape.of(positions.size()));
  }

  /** Joins tensors of one graph and type, which differ in one axis at most. */
  public static TileTensor concat(int axis, List<TileTensor> parts) {
    TileTensor first = parts.getFirst();
    int along = first.shape().axis(axis);
    Shape slab = first.shape().withDim(along, 1);
    for (TileTensor part : parts) {
      if (!part.isOf(first.variables)
          || part.type != first.type
          || part.rank() != first.rank()
          || !part.shape().withDim(along, 1).equals(slab)) {
        throw new IllegalArgumentException(
            "%s cannot be joined to %s along axis %d".formatted(part, first, axis));
      }
    }
    long rows = slab.size(0, along);
    Indices.Builder joined = new Indices.Builder();
    for (long row = 0; row < rows; row++) {
      for (TileTensor part : parts) {
        long length = part.size() / rows;
        joined.add(rows == 1 ? part.ids() : part.ids().slice(row * length, (row + 1) * length));
      }
    }
    return first.withIds(
        joined.build(),
        slab.withDim(along, parts.stream().mapToLong(part -> part.dim(along)).sum()));
  }

  /** Returns whether some element appears more than once, as in a broadcast. */
  public boolean containsAliases() {
    return Coverage.of(this).count() < size();
  }

  /** Returns whether the two have an element in common. */
  public boolean intersects(TileTensor other) {
    return Coverage.of(this).intersects(Coverage.of(other));
  }

  /** Returns whether the tensor can be written: it holds no constant, and no element twice. */
  public boolean isWritable() {
    Coverage coverage = Coverage.of(this);
    return coverage.count() == size()
        && coverage.variables().stream().allMatch(variable -> variable.data == null);
  }

  /** Returns a number for each position, in row-major order: equal ones mean the same element. */
  public Indices elementIds() {
    return ids();
  }

  /** Returns the value, of rank 0, if the tensor is one element of a constant or repeats one. */
  public Optional<Tensor> constantScalar() {
    if (size() == 0) {
      return Optional.empty();
    }
    long id = source.slice(map.offset(), map.offset() + 1).toArray()[0];
    Tensor data = variables.get(Variable.numberOf(id)).data;
    int element = (int) id;
    return data == null || Coverage.of(this).count() > 1
        ? Optional.empty()
        : Optional.of(
            data.reshape(Shape.of(data.size())).rows(element, element + 1L).reshape(Shape.SCALAR));
  }

  /** Returns the ids of the elements, in row-major order. */
  Indices ids() {
    Indices known = ids;
    if (known == null) {
      boolean whole = map.isContiguous() && size() == source.size();
      known = whole ? source : source.at(Indices.of(map));
      ids = known;
    }
    return known;
  }

  @SuppressWarnings("ReferenceEquality") // The list stands for the graph that owns it.
  boolean isOf(List<Variable> graphVariables) {
    return variables == graphVariables;
  }

  TileTensor withIds(Indices elements, Shape shape) {
    return new TileTensor(variables, type, elements, ElementMap.dense(shape));
  }

  private TileTensor withMap(ElementMap newMap) {
    return new TileTensor(variables, type, source, newMap);
  }

  @Override
  public String toString() {
    return type().toString();
  }
}
