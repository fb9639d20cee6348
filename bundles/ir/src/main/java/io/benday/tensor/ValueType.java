package io.benday.tensor;

import java.util.Arrays;

/**
 * What is known about a value before it is computed. Immutable. Later releases may add kinds, as
 * ONNX does, so give a {@code switch} over them a default.
 */
public sealed interface ValueType
    permits TensorType, SequenceType, OptionalType, MapType, ValueType.Unknown {

  /** Returns the type of a value about which nothing is known yet. */
  static ValueType unknown() {
    return Unknown.INSTANCE;
  }

  /** Returns whether this is a tensor type whose every dimension is known. */
  default boolean isStatic() {
    return false;
  }

  /** Returns whether both types could turn out the same once everything is known. */
  default boolean isCompatibleWith(ValueType other) {
    return other instanceof Unknown
        || switch (this) {
          case Unknown _ -> true;
          case TensorType mine ->
              other instanceof TensorType theirs
                  && mine.dataType() == theirs.dataType()
                  && mine.shape().isCompatibleWith(theirs.shape());
          case SequenceType mine ->
              other instanceof SequenceType theirs
                  && mine.element().isCompatibleWith(theirs.element());
          case OptionalType mine ->
              other instanceof OptionalType theirs
                  && mine.element().isCompatibleWith(theirs.element());
          case MapType mine ->
              other instanceof MapType theirs
                  && mine.key() == theirs.key()
                  && mine.value().isCompatibleWith(theirs.value());
        };
  }

  /** Returns what is known of a value that has either this type or the other. */
  default ValueType or(ValueType other) {
    if (equals(other)) {
      return this;
    }
    return switch (this) {
      case TensorType mine
          when other instanceof TensorType theirs && mine.dataType() == theirs.dataType() ->
          mine.withShape(either(mine.shape(), theirs.shape()));
      case SequenceType mine when other instanceof SequenceType theirs ->
          new SequenceType(mine.element().or(theirs.element()));
      case OptionalType mine when other instanceof OptionalType theirs ->
          new OptionalType(mine.element().or(theirs.element()));
      default -> unknown();
    };
  }

  private static Shape either(Shape first, Shape second) {
    if (!first.isRanked() || !second.isRanked() || first.rank() != second.rank()) {
      return Shape.UNRANKED;
    }
    long[] dims = first.dimsOrUnknown();
    Arrays.setAll(
        dims, axis -> dims[axis] == second.dimOrUnknown(axis) ? dims[axis] : Shape.UNKNOWN);
    return Shape.of(dims);
  }

  /** Returns this type with nothing said about the shape of any tensor in it. */
  default ValueType withoutShapes() {
    return switch (this) {
      case TensorType tensor -> tensor.withShape(Shape.UNRANKED);
      case SequenceType sequence -> new SequenceType(sequence.element().withoutShapes());
      case OptionalType optional -> new OptionalType(optional.element().withoutShapes());
      default -> this;
    };
  }

  /** The type of a value about which nothing is known yet, written {@code ?}. */
  enum Unknown implements ValueType {
    /** What {@link ValueType#unknown()} returns. */
    INSTANCE;

    @Override
    public String toString() {
      return "?";
    }
  }
}
