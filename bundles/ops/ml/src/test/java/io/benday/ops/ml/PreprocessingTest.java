package io.benday.ops.ml;

import static io.benday.ops.ml.Ml.floats;
import static io.benday.ops.ml.Ml.ints;
import static io.benday.ops.ml.Ml.longs;
import static io.benday.ops.ml.Ml.op;
import static io.benday.ops.ml.Ml.rows;
import static io.benday.ops.ml.Ml.strings;
import static io.benday.ops.ml.Ml.text;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;
import org.junit.jupiter.api.Test;

class PreprocessingTest {
  @Test
  void scalesEachFeature() {
    OpCheck scaler = op("Scaler").with("offset", floats(1, 2)).with("scale", floats(10));
    scaler.on(rows(2, 1, 1, 3, 3)).gives(rows(2, 0, -10, 20, 10));
    scaler.onTypes("float32[n,3]").isRejected("one for each feature");
  }

  @Test
  void normalisesByMagnitudes() {
    OpCheck normalizer = op("Normalizer").on(rows(2, 3, -4, 0, 0));
    normalizer.gives(rows(2, 0.75f, -1, 0, 0));
    normalizer.with("norm", "L1").gives(rows(2, 3f / 7, -4f / 7, 0, 0));
    normalizer.with("norm", "L2").gives(rows(2, 0.6f, -0.8f, 0, 0));
  }

  @Test
  void binarisesAndImputes() {
    op("Binarizer").with("threshold", 1f).on(longs(1, 2)).gives(longs(0, 1));
    op("Imputer")
        .with("imputed_value_floats", floats(7, 8))
        .with("replaced_value_float", Float.NaN)
        .on(rows(2, 0, Float.NaN, Float.NaN, 1))
        .gives(rows(2, 0, 8, 7, 1));
    op("Imputer").with("imputed_value_int64s", ints(9)).on(longs(0, 1)).gives(longs(9, 1));
  }

  @Test
  void encodesCategories() {
    OpCheck encoder = op("OneHotEncoder").with("cats_int64s", ints(0, 2));
    encoder.on(Tensor.of(new float[] {2.5f, Float.NaN})).gives(rows(2, 0, 1, 0, 0));
    encoder.with("zeros", false).on(longs(5)).isRejected("'5' is none of the categories");
    encoder.on(text("a")).isRejected("cannot be found among the int64");
  }

  @Test
  void mapsBothWays() {
    OpCheck mapper =
        op("CategoryMapper").with("cats_strings", strings("a")).with("cats_int64s", ints(4));
    mapper.on(text("a", "b")).gives(longs(4, -1));
    mapper.on(longs(0, 4)).gives(text("_Unused", "a"));
    OpCheck first = op("LabelEncoder").opset(1).with("classes_strings", strings("a", "b"));
    first.on(text("b", "c")).gives(longs(1, -1));
    first.with("default_string", "?").on(longs(0, 2)).gives(text("a", "?"));
  }

  @Test
  void nanIsAKeyAndTheLastOfRepeatedKeysCounts() {
    op("LabelEncoder")
        .with("keys_floats", floats(Float.NaN, 1, 1))
        .with("values_tensor", Tensor.of(new int[] {5, 6, 7}))
        .on(Tensor.of(new float[] {1, Float.NaN, 2}))
        .gives(Tensor.of(new int[] {7, 5, -1}));
  }

  @Test
  void picksAndJoinsColumns() {
    OpCheck extractor = op("ArrayFeatureExtractor");
    extractor.on(text("a", "b"), longs(1, 1)).gives(Tensor.of(new String[] {"b", "b"}, 1, 2));
    extractor.on(rows(2, 1, 2, 3, 4), longs(1)).gives(rows(1, 2, 4));
    extractor.on(rows(2, 1, 2), longs(2)).isRejected("index 2 is out of range");
    op("FeatureVectorizer")
        .with("inputdimensions", ints(1, 2))
        .on(rows(2, 1, 2, 3, 4), rows(1, 5, 6))
        .gives(rows(3, 1, 5, 0, 3, 6, 0));
  }
}
