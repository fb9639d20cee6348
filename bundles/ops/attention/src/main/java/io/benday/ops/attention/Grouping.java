package io.benday.ops.attention;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;

/**
 * The form that attention computes in. Where query heads share keys, the head axis becomes two,
 * [key heads, queries for each], so that keys and values are broadcast and never copied.
 */
record Grouping(Expansion parts, AttentionShapes shapes, DataType working) {
  /** Brings in a value of rank 4 that has one head, the keys' heads or the queries'. */
  Value enter(Value value) {
    Value wide = Inputs.convert(parts, value, working);
    if (!sharesKeys()) {
      return wide;
    }
    long[] dims = value.shape().dims();
    long groups = Math.min(dims[1], shapes.keys().dim(Heads.HEAD_AXIS));
    return parts.reshape(wide, dims[0], groups, dims[1] / groups, dims[2], dims[3]);
  }

  /** Gives a result its shape, and the type of the queries. */
  Value leave(Value value, Shape shape) {
    return Inputs.convert(
        parts,
        sharesKeys() ? parts.reshape(value, shape.dims()) : value,
        parts.dataType(Attention.QUERIES));
  }

  private boolean sharesKeys() {
    return shapes.queries().dim(Heads.HEAD_AXIS) != shapes.keys().dim(Heads.HEAD_AXIS);
  }
}
