package io.benday.itests.gradients;

import java.util.Arrays;

final class MlSamples extends Samples {
  MlSamples() {
    noGradient(
        "it is fitted by other means than gradients, and only predicts",
        ml("TreeEnsemble TreeEnsembleClassifier TreeEnsembleRegressor"));
    noGradient(
        "it is a finished model, whose weights are attributes",
        ml("LinearClassifier LinearRegressor SVMClassifier SVMRegressor"));
    noGradient(
        "it prepares raw features, ahead of any weight",
        ml(
            "ArrayFeatureExtractor Binarizer CastMap CategoryMapper DictVectorizer"
                + " FeatureVectorizer Imputer LabelEncoder Normalizer OneHotEncoder Scaler"));
    noGradient("it serves nearest neighbours, which are not trained", "com.microsoft::CDist");
    noGradient(NO_FLOAT_OPERAND, "TfIdfVectorizer");
    noGradient(
        NO_FLOAT_RESULT,
        "ai.onnx.ml::ZipMap",
        "com.microsoft::MurmurHash3",
        "com.microsoft::Tokenizer",
        "RegexFullMatch",
        "StringConcat",
        "StringNormalizer",
        "StringSplit");
  }

  private static String[] ml(String types) {
    return Arrays.stream(types.split(" ")).map("ai.onnx.ml::"::concat).toArray(String[]::new);
  }
}
