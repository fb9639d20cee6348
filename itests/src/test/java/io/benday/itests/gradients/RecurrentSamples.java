package io.benday.itests.gradients;

import io.benday.tensor.Tensor;
import io.benday.testkit.OpCheck;

final class RecurrentSamples extends Samples {
  RecurrentSamples() {
    addLayer(OpCheck.of("RNN").outputs(2), 1);
    addLayer(OpCheck.of("GRU").outputs(2), 3);
    addLayer(OpCheck.of("GRU").outputs(2).with("linear_before_reset", true), 3);
    addLayer(OpCheck.of("LSTM").outputs(3), 4);
    addLayer(OpCheck.of("LSTM").with("input_forget", true).with("clip", 0.9f), 4);
    Tensor state = gentle(1, 1, 2);
    add(
        OpCheck.of("LSTM")
            .outputs(3)
            .with("layout", 1)
            .on(
                gentle(1, 3, 2),
                gentle(1, 8, 2),
                gentle(1, 8, 2),
                null,
                null,
                state,
                state,
                gentle(1, 6)));
    noGradient(NO_FLOAT_RESULT, "io.benday::SequenceMask");
  }

  /** Adds a layer with nothing optional, and one with two directions and sequences that differ. */
  private void addLayer(OpCheck layer, long gates) {
    add(layer.on(gentle(3, 2, 1), gentle(1, 2 * gates, 1), gentle(1, 2 * gates, 2)));
    add(
        layer
            .with("direction", "bidirectional")
            .on(
                gentle(3, 2, 1),
                gentle(2, 2 * gates, 1),
                gentle(2, 2 * gates, 2),
                gentle(2, 4 * gates),
                Tensor.of(new int[] {3, 2}),
                gentle(2, 2, 2)));
  }

  /** Returns elements small enough that no gate saturates, which would hide its gradient. */
  private static Tensor gentle(long... dims) {
    Tensor tensor = spread(dims);
    tensor.mapFrom(tensor, x -> x / 5);
    return tensor;
  }
}
