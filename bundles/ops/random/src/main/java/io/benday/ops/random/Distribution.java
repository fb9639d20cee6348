package io.benday.ops.random;

import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.tensor.DataType;

/** The distributions that ONNX's ops draw from, with their parameters in a node's attributes. */
enum Distribution {
  UNIFORM {
    @Override
    Value draw(Expansion parts, Value key, Value shape, DataType type) {
      double low = parts.attributes().getFloat("low", 0);
      double high = parts.attributes().getFloat("high", 1);
      return stretch(parts, RandomOp.uniform(parts, key, shape), type, high - low, low);
    }
  },

  /** By the Box-Muller transform, from two uniform draws. */
  NORMAL {
    @Override
    Value draw(Expansion parts, Value key, Value shape, DataType type) {
      Value first = RandomOp.uniform(parts, key, shape);
      Value secondKey = parts.op("Concat", key, parts.longs(1)).with("axis", 0).output();
      Value angle = parts.scale(RandomOp.uniform(parts, secondKey, shape), 2 * Math.PI);
      Value aboveZero = parts.sub(parts.scalarLike(first, 1), first);
      Value radius = parts.apply("Sqrt", parts.scale(parts.apply("Log", aboveZero), -2));
      return stretch(
          parts,
          parts.mul(radius, parts.apply("Cos", angle)),
          type,
          parts.attributes().getFloat("scale", 1),
          parts.attributes().getFloat("mean", 0));
    }
  };

  abstract Value draw(Expansion parts, Value key, Value shape, DataType type);

  private static Value stretch(
      Expansion parts, Value standard, DataType type, double factor, double shift) {
    Value typed = parts.cast(standard, type);
    return parts.add(parts.scale(typed, factor), parts.scalarLike(typed, shift));
  }
}
