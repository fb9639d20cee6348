package io.benday.ops.vision;

import io.benday.tensor.Tensor;

/** An upright rectangle. Its arithmetic is in float, as the thresholds that it meets are. */
record Box(float top, float left, float bottom, float right) {
  /** Reads any two opposite corners, or else a centre and the two sides. */
  static Box read(Tensor boxes, long number, boolean centred) {
    float a = (float) boxes.getDouble(4 * number);
    float b = (float) boxes.getDouble(4 * number + 1);
    float c = (float) boxes.getDouble(4 * number + 2);
    float d = (float) boxes.getDouble(4 * number + 3);
    return centred
        ? new Box(b - d / 2, a - c / 2, b + d / 2, a + c / 2)
        : new Box(Math.min(a, c), Math.min(b, d), Math.max(a, c), Math.max(b, d));
  }

  float intersectionOverUnion(Box other) {
    float height = Math.min(bottom, other.bottom) - Math.max(top, other.top);
    float width = Math.min(right, other.right) - Math.max(left, other.left);
    float shared = height * width;
    return height > 0 && width > 0 ? shared / (area() + other.area() - shared) : 0;
  }

  private float area() {
    return (bottom - top) * (right - left);
  }
}
