package io.benday.examples.embeddings;

import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.tensor.Tensor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** The trained all-MiniLM-L6-v2 model, and the way from sentences to its inputs. */
public final class MiniLm {
  /** The input, {@code [rows, length]}, that is 1 for a token and 0 for padding. */
  public static final String MASK = "attention_mask";

  /** The length of the vector that the model gives for each token. */
  public static final int WIDTH = 384;

  /** Benday compiles a plan for each input shape, so a few round lengths keep the plans few. */
  private static final int LENGTH_STEP = 16;

  private final WordPiece tokenizer;

  public MiniLm() throws IOException {
    try (InputStream vocabulary = resource("all-minilm-l6-v2-tokenizer.json")) {
      tokenizer = new WordPiece(vocabulary);
    }
  }

  public static Model readModel() throws IOException {
    try (InputStream model = resource("all-minilm-l6-v2.onnx")) {
      return Onnx.read(model);
    }
  }

  /** Returns the model's inputs by name, with a row for each sentence. */
  public Map<String, Tensor> inputs(List<String> texts) {
    List<List<Integer>> sentences = texts.stream().map(tokenizer::encode).toList();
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

    return Map.of(
        "input_ids",
        Tensor.of(ids, rows, length),
        MASK,
        Tensor.of(mask, rows, length),
        "token_type_ids",
        Tensor.of(types, rows, length));
  }

  static InputStream resource(String name) throws IOException {
    InputStream stream = MiniLm.class.getResourceAsStream("/" + name);
    if (stream == null) {
      throw new FileNotFoundException(name + " is not on the class path");
    }
    return stream;
  }
}
