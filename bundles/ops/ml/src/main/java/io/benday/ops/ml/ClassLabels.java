package io.benday.ops.ml;

import io.benday.error.InvalidModelException;
import io.benday.ir.Attributes;
import io.benday.op.Invocation;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.List;

/** A classifier's labels, which are integers or strings. */
record ClassLabels(Tensor labels) {
  static ClassLabels of(Attributes attributes) {
    return new ClassLabels(Lists.tensor(attributes, name(attributes)));
  }

  static TensorType type(Attributes attributes) {
    return Lists.type(attributes, name(attributes));
  }

  static int count(Attributes attributes) {
    return (int) type(attributes).shape().size();
  }

  private static String name(Attributes attributes) {
    String name =
        Lists.oneOf(attributes, "classlabels_strings", "classlabels_int64s", "classlabels_ints");
    if (Lists.length(attributes, name) == 0) {
      throw new InvalidModelException("attribute '" + name + "' names no class");
    }
    return name;
  }

  /** Returns the types of a classifier's outputs: a label and some scores for each row. */
  static List<ValueType> outputs(Operands operands, long scores) {
    DataType label = type(operands.attributes()).dataType();
    return List.of(
        TensorType.of(label, Rows.countOrUnknown(operands)), Rows.scores(operands, scores));
  }

  /** Returns the position of the first of the highest scores. */
  static int best(double[] scores) {
    int best = 0;
    for (int at = 1; at < scores.length; at++) {
      if (scores[at] > scores[best]) {
        best = at;
      }
    }
    return best;
  }

  /** Stores a row's label and, unless the node leaves that output out, its scores. */
  void store(Invocation call, long row, int chosen, double[] scores, PostTransform transform) {
    call.output(0).copyFrom(row, labels, chosen, 1);
    if (call.outputCount() > 1) {
      transform.store(call.output(1), row, scores);
    }
  }
}
