package io.benday.cpu;

/**
 * A place in a float array, where a tensor's first element lies. It has no length: that follows
 * from the tensor's shape.
 */
public final class Span {
  private final float[] array;
  private final int offset;

  /** Takes the array itself, and the index of the first element in it. */
  public Span(float[] array, int offset) {
    this.array = array;
    this.offset = offset;
  }

  /** Returns the whole array, most of which belongs to other tensors. */
  public float[] array() {
    return array;
  }

  /** Returns the index in the {@link #array} of the tensor's first element. */
  public int offset() {
    return offset;
  }

  /** Returns the place that many elements further on. */
  public Span plus(int elements) {
    return new Span(array, offset + elements);
  }
}
