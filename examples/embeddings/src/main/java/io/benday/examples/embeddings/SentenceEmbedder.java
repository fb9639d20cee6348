package io.benday.examples.embeddings;

import io.benday.session.InferenceSession;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns sentences into vectors of length 1 that lie close together when their meanings do. Open one
 * and share it: any number of threads may use it at once.
 */
final class SentenceEmbedder implements AutoCloseable {
  private static final int BATCH_SIZE = 32;

  private final MiniLm miniLm;
  private final InferenceSession session;

  SentenceEmbedder() throws IOException {
    miniLm = new MiniLm();
    session = InferenceSession.open(MiniLm.readModel());
  }

  /** Returns one vector for each sentence. */
  List<float[]> embed(List<String> sentences) {
    List<float[]> vectors = new ArrayList<>();
    for (int start = 0; start < sentences.size(); start += BATCH_SIZE) {
      List<String> batch = sentences.subList(start, Math.min(start + BATCH_SIZE, sentences.size()));
      vectors.addAll(embedBatch(batch));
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

  private List<float[]> embedBatch(List<String> sentences) {
    Map<String, Tensor> inputs = miniLm.inputs(sentences);
    Tensor tokenVectors = session.run(inputs).first(); // [rows, length, 384]
    Tensor mask = Objects.requireNonNull(inputs.get(MiniLm.MASK));

    List<float[]> vectors = new ArrayList<>();
    for (int row = 0; row < sentences.size(); row++) {
      int tokens = (int) Arrays.stream(mask.rows(row, row + 1).toLongArray()).sum();
      float[] padded = tokenVectors.rows(row, row + 1).toFloatArray();
      vectors.add(normalise(mean(Arrays.copyOf(padded, tokens * MiniLm.WIDTH), MiniLm.WIDTH)));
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
}
