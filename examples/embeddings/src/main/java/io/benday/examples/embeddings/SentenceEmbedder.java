package io.benday.examples.embeddings;

import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.tensor.Tensor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Turns sentences into vectors of length 1 that lie close together when their meanings do. Open one
 * and share it: any number of threads may use it at once.
 */
final class SentenceEmbedder implements AutoCloseable {
  private static final int BATCH_SIZE = 32;

  /** Benday compiles a plan for each input shape, so a few round lengths keep the plans few. */
  private static final int LENGTH_STEP = 16;

  private final WordPiece tokenizer;
  private final InferenceSession session;

  SentenceEmbedder() throws IOException {
    try (InputStream vocabulary = resource("all-minilm-l6-v2-tokenizer.json");
        InputStream model = resource("all-minilm-l6-v2.onnx")) {
      tokenizer = new WordPiece(vocabulary);
      session = InferenceSession.open(Onnx.read(model));
    }
  }

  /** Returns one vector for each sentence. */
  List<float[]> embed(List<String> sentences) {
    List<float[]> vectors = new ArrayList<>();
    for (int start = 0; start < sentences.size(); start += BATCH_SIZE) {
      List<String> batch = sentences.subList(start, Math.min(start + BATCH_SIZE, sentences.size()));
      vectors.addAll(embedBatch(batch.stream().map(tokenizer::encode).toList()));
    }
    return vectors;
  }

  /** Returns the cosine of the angle between two vectors of length 1: their dot product. */
  static double similarity(float[] first, float[] second) {
    double sum = 0;
    for (int i = 0; i < first.length; i++) {
      sum += first[i] * second[i];
    }
    return sum;
  }

  @Override
  public void close() {
    session.close();
  }

  private List<float[]> embedBatch(List<List<Integer>> sentences) {
    int rows = sentences.size();
    int longest = sentences.stream().mapToInt(List::size).max().orElseThrow();
    int length = Math.ceilDiv(longest, LENGTH_STEP) * LENGTH_STEP;

    // A tensor's rows are equally long. Zeros pad them, and the mask says which tokens are real.
    long[] ids = new long[rows * length];
    long[] mask = new long[rows * length];
    for (int row = 0; row < rows; row++) {
      List<Integer> tokens = sentences.get(row);
      for (int position = 0; position < tokens.size(); position++) {
        ids[row * length + position] = tokens.get(position);
        mask[row * length + position] = 1;
      }
    }
    // BERT can take pairs of sentences. Type 0 puts every token in the first.
    long[] types = new long[rows * length];

    Map<String, Tensor> inputs =
        Map.of(
            "input_ids", Tensor.of(ids, rows, length),
            "attention_mask", Tensor.of(mask, rows, length),
            "token_type_ids", Tensor.of(types, rows, length));
    Tensor tokenVectors = session.run(inputs).first(); // [rows, length, 384]

    int width = (int) tokenVectors.shape().dim(2);
    float[] flat = tokenVectors.toFloatArray();
    List<float[]> vectors = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      int start = row * length * width;
      float[] unpadded = Arrays.copyOfRange(flat, start, start + sentences.get(row).size() * width);
      vectors.add(normalise(mean(unpadded, width)));
    }
    return vectors;
  }

  /** Averages vectors that lie one after another. */
  private static float[] mean(float[] vectors, int width) {
    int count = vectors.length / width;
    float[] mean = new float[width];
    for (int i = 0; i < vectors.length; i++) {
      mean[i % width] += vectors[i] / count;
    }
    return mean;
  }

  private static float[] normalise(float[] vector) {
    float length = (float) Math.sqrt(similarity(vector, vector));
    float[] unit = new float[vector.length];
    for (int i = 0; i < unit.length; i++) {
      unit[i] = vector[i] / length;
    }
    return unit;
  }

  static InputStream resource(String name) throws IOException {
    InputStream stream = SentenceEmbedder.class.getResourceAsStream("/" + name);
    if (stream == null) {
      throw new FileNotFoundException(name + " is not on the class path");
    }
    return stream;
  }
}
