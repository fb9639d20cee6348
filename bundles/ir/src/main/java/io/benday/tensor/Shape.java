package io.benday.tensor;

import io.benday.error.InvalidModelException;
import io.benday.io.Limit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A tensor's dimensions. Some of them, or even their number, may be unknown: an accessor that needs
 * what is unknown throws {@link NotYetKnownException}. A dimension may carry a label such as {@code
 * batch}, which constrains nothing and takes no part in equality. Immutable.
 *
 * <p>An axis counts from the end if it is negative, and one that is out of range gives an {@link
 * InvalidModelException}. A shape that is derived from this one has no labels.
 */
public final class Shape {
  /** Stands for a dimension of unknown size. */
  public static final long UNKNOWN = -1;

  /** The shape of rank 0, which has one element. */
  public static final Shape SCALAR = new Shape(new long[0], List.of());

  /** The shape of which not even the rank is known. */
  public static final Shape UNRANKED = new Shape(null, List.of());

  /** Ranks are checked once inferred. Only one that could fill the heap is refused before. */
  private static final int LARGEST_UNCHECKED_RANK = 1 << 16;

  private final long @Nullable [] dims;
  private final List<String> labels;

  private Shape(long @Nullable [] dims, List<String> labels) {
    this.dims = dims;
    this.labels = labels;
  }

  /**
   * Returns a shape with a copy of these dimensions, any of which may be {@link #UNKNOWN}.
   *
   * @throws InvalidModelException if one is below that
   */
  public static Shape of(long... dims) {
    for (long dim : dims) {
      if (dim < UNKNOWN) {
        throw new InvalidModelException("a dimension is negative in " + Arrays.toString(dims));
      }
    }
    return new Shape(dims.clone(), List.of());
  }

  /** Returns a shape whose rank alone is known. */
  public static Shape ofRank(int rank) {
    if (rank > LARGEST_UNCHECKED_RANK) {
      Limit.RANK.require(rank, "the rank");
    }
    long[] dims = new long[rank];
    Arrays.fill(dims, UNKNOWN);
    return new Shape(dims, List.of());
  }

  /** Returns this shape with a label for each dimension; an empty one is no label. */
  public Shape withLabels(List<String> newLabels) {
    if (newLabels.size() != rank()) {
      throw new IllegalArgumentException(newLabels.size() + " labels do not fit " + this);
    }
    return new Shape(dims, List.copyOf(newLabels));
  }

  /** Returns the name that the model gives a dimension, if it gives one. */
  public Optional<String> label(int axis) {
    return labels.isEmpty()
        ? Optional.empty()
        : Optional.of(labels.get(axis(axis))).filter(label -> !label.isEmpty());
  }

  /** Returns whether the number of dimensions is known. */
  public boolean isRanked() {
    return dims != null;
  }

  /** Returns whether every dimension is known. */
  public boolean isStatic() {
    if (dims == null) {
      return false;
    }
    for (long dim : dims) {
      if (dim == UNKNOWN) {
        return false;
      }
    }
    return true;
  }

  /** Returns the number of dimensions, which must be known. */
  public int rank() {
    return ranked().length;
  }

  /** Returns the axis counted from the front; a negative one counts from the end. */
  public int axis(long axis) {
    int rank = rank();
    if (axis < -rank || axis >= rank) {
      throw new InvalidModelException("axis " + axis + " is out of range for shape " + this);
    }
    return (int) (axis < 0 ? axis + rank : axis);
  }

  /** Returns the size of an axis, which counts from the end if negative. */
  public long dim(int axis) {
    long dim = dimOrUnknown(axis);
    if (dim == UNKNOWN) {
      throw new NotYetKnownException("a dimension");
    }
    return dim;
  }

  /** Returns the size of an axis, or {@link #UNKNOWN}. Only the rank must be known. */
  public long dimOrUnknown(int axis) {
    return ranked()[axis(axis)];
  }

  /** Returns a copy of the dimensions, all of which must be known. */
  public long[] dims() {
    if (!isStatic()) {
      throw new NotYetKnownException("a dimension");
    }
    return dimsOrUnknown();
  }

  /**
   * Returns a copy of the dimensions, with {@link #UNKNOWN} for the open ones. The rank must be
   * known.
   */
  public long[] dimsOrUnknown() {
    return ranked().clone();
  }

  /** Returns the number of elements. */
  public long size() {
    return size(0, rank());
  }

  /** Returns the product of the dimensions in {@code [from, to)}. */
  public long size(int from, int to) {
    long size = 1;
    try {
      for (int axis = from; axis < to; axis++) {
        size = Math.multiplyExact(size, dim(axis));
      }
    } catch (ArithmeticException e) {
      throw new InvalidModelException("shape " + this + " has too many elements to count", e);
    }
    return size;
  }

  /** Returns how far apart neighbours along each axis lie in dense row-major order. */
  public long[] strides() {
    long[] strides = new long[rank()];
    long stride = 1;
    for (int axis = strides.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= dim(axis);
    }
    return strides;
  }

  /** Returns this shape with another size, or {@link #UNKNOWN}, along one axis. */
  public Shape withDim(int axis, long size) {
    long[] changed = dimsOrUnknown();
    changed[axis(axis)] = size;
    return of(changed);
  }

  /** Returns the dimensions in {@code [from, to)}. */
  public Shape slice(int from, int to) {
    return new Shape(Arrays.copyOfRange(ranked(), from, to), List.of());
  }

  /** Returns these dimensions followed by the other's. */
  public Shape concat(Shape other) {
    long[] both = Arrays.copyOf(ranked(), rank() + other.rank());
    System.arraycopy(other.ranked(), 0, both, rank(), other.rank());
    return new Shape(both, List.of());
  }

  /**
   * Returns the shape to which NumPy's rule broadcasts this one and the other.
   *
   * @throws InvalidModelException if they do not broadcast
   */
  public Shape broadcast(Shape other) {
    if (dims == null || other.dims == null) {
      return UNRANKED;
    }
    long[] result = new long[Math.max(dims.length, other.dims.length)];
    for (int back = 1; back <= result.length; back++) {
      long mine = back <= dims.length ? dims[dims.length - back] : 1;
      long theirs = back <= other.dims.length ? other.dims[other.dims.length - back] : 1;
      if (mine != 1 && theirs != 1 && !mayEqual(mine, theirs)) {
        throw new InvalidModelException("shapes " + this + " and " + other + " do not broadcast");
      }
      result[result.length - back] = mine == 1 || (mine == UNKNOWN && theirs != 1) ? theirs : mine;
    }
    return new Shape(result, List.of());
  }

  /** Returns whether this shape could broadcast to the target, without enlarging it. */
  public boolean mayBroadcastTo(Shape target) {
    if (dims == null || target.dims == null) {
      return true;
    }
    int added = target.dims.length - dims.length;
    for (int axis = 0; added >= 0 && axis < dims.length; axis++) {
      if (dims[axis] != 1 && !mayEqual(dims[axis], target.dims[added + axis])) {
        return false;
      }
    }
    return added >= 0;
  }

  /** Returns whether both shapes could turn out the same once everything is known. */
  public boolean isCompatibleWith(Shape other) {
    if (dims == null || other.dims == null) {
      return true;
    }
    if (dims.length != other.dims.length) {
      return false;
    }
    for (int axis = 0; axis < dims.length; axis++) {
      if (!mayEqual(dims[axis], other.dims[axis])) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether two dimensions are equal, or either is unknown. */
  public static boolean mayEqual(long first, long second) {
    return first == second || first == UNKNOWN || second == UNKNOWN;
  }

  private long[] ranked() {
    if (dims == null) {
      throw new NotYetKnownException("a rank");
    }
    return dims;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape shape && Arrays.equals(dims, shape.dims);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(dims);
  }

  /** Returns text such as {@code [batch,?,3]}, or {@code [*]} where the rank is unknown. */
  @Override
  public String toString() {
    if (dims == null) {
      return "[*]";
    }
    StringJoiner text = new StringJoiner(",", "[", "]");
    for (int axis = 0; axis < dims.length; axis++) {
      text.add(dims[axis] == UNKNOWN ? label(axis).orElse("?") : Long.toString(dims[axis]));
    }
    return text.toString();
  }
}
