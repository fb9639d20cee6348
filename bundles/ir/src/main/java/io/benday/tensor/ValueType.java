package io.benday.tensor;

/** What is known about a value before it is computed. */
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

  /** See {@link #unknown()}. */
  enum Unknown implements ValueType {
    INSTANCE;

    @Override
    public String toString() {
      return "?";
    }
  }
}
