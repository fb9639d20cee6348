package io.benday.ir;

import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;

/**
 * One fixed parameter of a node. Later releases may add kinds, as ONNX has more, so give a {@code
 * switch} over them a default.
 */
public sealed interface Attribute {
  /** An integer. */
  record OfInt(long value) implements Attribute {}

  /** A float. */
  record OfFloat(float value) implements Attribute {}

  /** A string. */
  record OfString(String value) implements Attribute {}

  /** A tensor, which nobody writes to. */
  record OfTensor(Tensor value) implements Attribute {}

  /** A subgraph. Copies of a node share it, so a pass edits a copy and sets that. */
  record OfGraph(Graph value) implements Attribute {}

  /** A type. */
  record OfType(ValueType value) implements Attribute {}

  /** A list of integers. */
  record OfInts(List<Long> values) implements Attribute {
    /** Copies the list. */
    public OfInts {
      values = List.copyOf(values);
    }
  }

  /** A list of floats. */
  record OfFloats(List<Float> values) implements Attribute {
    /** Copies the list. */
    public OfFloats {
      values = List.copyOf(values);
    }
  }

  /** A list of strings. */
  record OfStrings(List<String> values) implements Attribute {
    /** Copies the list. */
    public OfStrings {
      values = List.copyOf(values);
    }
  }
}
