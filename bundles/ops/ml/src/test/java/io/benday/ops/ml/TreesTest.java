package io.benday.ops.ml;

import static io.benday.ops.ml.Ml.floats;
import static io.benday.ops.ml.Ml.ints;
import static io.benday.ops.ml.Ml.op;
import static io.benday.ops.ml.Ml.rows;
import static io.benday.ops.ml.Ml.strings;
import static io.benday.ops.ml.Ml.text;

import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.testkit.OpCheck;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TreesTest {
  private static final float NAN = Float.NaN;
  private static final float INFINITY = Float.POSITIVE_INFINITY;
  private static final OpCheck REGRESSOR = stump("TreeEnsembleRegressor", "target", 1, 0);

  /** One tree, which gives the first weight where feature 0 is at most 0, and else the second. */
  private static OpCheck stump(String type, String prefix, float... weights) {
    return op(type)
        .with("nodes_treeids", ints(0, 0, 0))
        .with("nodes_nodeids", ints(7, 3, 5))
        .with("nodes_featureids", ints(0, 0, 0))
        .with("nodes_modes", strings("BRANCH_LEQ", "LEAF", "LEAF"))
        .with("nodes_values", floats(0, 0, 0))
        .with("nodes_truenodeids", ints(3, 0, 0))
        .with("nodes_falsenodeids", ints(5, 0, 0))
        .with(prefix + "_treeids", ints(0, 0))
        .with(prefix + "_nodeids", ints(3, 5))
        .with(prefix + "_ids", ints(0, 0))
        .with(prefix + "_weights", floats(weights));
  }

  private static OpCheck binary(float... weights) {
    return stump("TreeEnsembleClassifier", "class", weights)
        .with("classlabels_strings", strings("no", "yes"))
        .on(rows(1, -1, 1));
  }

  @Test
  void comparesAsJavaDoesInEveryMode() {
    float[] values = {-INFINITY, -3, -Float.MIN_VALUE, -0f, 0, 2, INFINITY, NAN};
    for (String mode : List.of("LEQ", "LT", "GTE", "GT", "EQ", "NEQ")) {
      for (float threshold : values) {
        for (int missing = 0; missing < 2; missing++) {
          float[] expected = new float[values.length];
          for (int at = 0; at < values.length; at++) {
            boolean tracked = missing == 1 && Float.isNaN(values[at]);
            expected[at] = tracked || holds(mode, values[at], threshold) ? 1 : 0;
          }
          REGRESSOR
              .with("nodes_modes", strings("BRANCH_" + mode, "LEAF", "LEAF"))
              .with("nodes_values", floats(threshold, 0, 0))
              .with("nodes_missing_value_tracks_true", ints(missing, 0, 0))
              .on(rows(1, values))
              .gives(rows(1, expected));
        }
      }
    }
  }

  private static boolean holds(String mode, float value, float threshold) {
    return switch (mode) {
      case "LEQ" -> value <= threshold;
      case "LT" -> value < threshold;
      case "GTE" -> value >= threshold;
      case "GT" -> value > threshold;
      case "EQ" -> value == threshold;
      default -> value != threshold;
    };
  }

  @Test
  void keepsThresholdsOfDoublePrecision() {
    REGRESSOR
        .with("nodes_values_as_tensor", Tensor.of(new double[] {0.1, 0, 0}))
        .on(Tensor.of(new double[] {0.1, Math.nextUp(0.1)}, 2, 1))
        .gives(rows(1, 1, 0));
  }

  @Test
  void takesOneRowOrNone() {
    REGRESSOR.with("base_values", floats(10)).on(Tensor.of(new float[] {-1, 4})).gives(rows(1, 11));
    REGRESSOR.on(rows(1)).gives(rows(1));
  }

  @Test
  void twoClassesShareAProbability() {
    binary(0.5f, 0.75f).gives(text("no", "yes"), rows(2, 0.5f, 0.5f, 0.25f, 0.75f));
  }

  @Test
  void twoClassesShareAMargin() {
    binary(-1, 0.25f).gives(text("no", "yes"), rows(2, 1, -1, -0.25f, 0.25f));
  }

  @Test
  void aMarginMayHaveOnlyPositiveWeights() {
    binary(1, 2)
        .with("base_values", floats(-1))
        .with("post_transform", "LOGISTIC")
        .gives(text("no", "yes"), rows(2, 0.5f, 0.5f, 0.26894143f, 0.7310586f));
  }

  @Test
  void twoClassesMayEachHaveWeights() {
    binary(2, 3).with("class_ids", ints(0, 1)).gives(text("no", "yes"), rows(2, 2, 0, 0, 3));
  }

  @Test
  void refusesBrokenTrees() {
    OpCheck tree = REGRESSOR.on(rows(1, 0));
    tree.with("nodes_truenodeids", ints(7, 0, 0)).isRejected("cycle");
    tree.with("nodes_truenodeids", ints(4, 0, 0)).isRejected("tree 0 has no node with the id 4");
    tree.with("nodes_nodeids", ints(7, 3, 3)).isRejected("two nodes with the id 3");
    tree.with("nodes_featureids", ints(1, 0, 0)).isRejected("the trees read feature 1");
    tree.with("nodes_values", floats(0)).isRejected("'nodes_values' has 1 values, but needs 3");
    tree.with("target_ids", ints(0, 1)).isRejected("'target_ids' holds 1");
    tree.with("post_transform", "TANH").isRejected("none of [NONE, SOFTMAX");
  }

  /** Tree t gives t where the feature is below t, and else -1. Both counts exceed a block. */
  @Test
  void aggregatesManyTreesOverManyRows() {
    int count = 300;
    long[] each = LongStream.range(0, count).toArray();
    OpCheck forest =
        op("TreeEnsemble")
            .with("tree_roots", each)
            .with("nodes_featureids", new long[count])
            .with("nodes_modes", Tensor.filled(TensorType.of(DataType.UINT8, count), 1))
            .with("nodes_splits", Tensor.of(each).cast(DataType.FLOAT64))
            .with("nodes_truenodeids", each)
            .with("nodes_trueleafs", LongStream.of(each).map(_ -> 1).toArray())
            .with("nodes_falsenodeids", LongStream.of(each).map(_ -> count).toArray())
            .with("nodes_falseleafs", LongStream.of(each).map(_ -> 1).toArray())
            .with("leaf_targetids", new long[count + 1])
            .with(
                "leaf_weights",
                Tensor.of(LongStream.concat(LongStream.of(each), LongStream.of(-1)).toArray()))
            .on(Tensor.of(each, count, 1).cast(DataType.FLOAT64));
    for (int aggregate = 0; aggregate < 4; aggregate++) {
      double[] expected = new double[count];
      for (long row : each) {
        var all = LongStream.of(each).mapToDouble(t -> row < t ? t : -1).summaryStatistics();
        expected[(int) row] =
            new double[] {all.getAverage(), all.getSum(), all.getMin(), all.getMax()}[aggregate];
      }
      forest.with("aggregate_function", aggregate).gives(Tensor.of(expected, count, 1));
    }
  }

  @Test
  void testsMembership() {
    op("TreeEnsemble")
        .with("tree_roots", ints(0))
        .with("nodes_featureids", ints(0, 0))
        .with("nodes_modes", Tensor.filled(TensorType.of(DataType.UINT8, 2), 6))
        .with("nodes_splits", rows(2, 0, 0))
        .with("membership_values", rows(5, 1, 3, NAN, 3, NAN))
        .with("nodes_truenodeids", ints(1, 0))
        .with("nodes_trueleafs", ints(0, 1))
        .with("nodes_falsenodeids", ints(2, 1))
        .with("nodes_falseleafs", ints(1, 1))
        .with("leaf_targetids", ints(0, 0, 0))
        .with("leaf_weights", rows(3, 10, 20, 30))
        .on(rows(1, 3, 1, 2, NAN))
        .gives(rows(1, 10, 20, 30, 30));
  }
}
