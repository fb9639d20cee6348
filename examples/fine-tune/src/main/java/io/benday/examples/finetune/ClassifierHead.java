package io.benday.examples.finetune;

import io.benday.examples.embeddings.MiniLm;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;

/** Turns MiniLM, which gives a vector for each token, into a model that scores each class. */
final class ClassifierHead {
  private ClassifierHead() {}

  /** Returns a model with the encoder's inputs, and one output of {@code [rows, classes]}. */
  static Model addTo(Model encoder, int classes) {
    Builder builder = Benday.onClassPath().builder(encoder);
    // These are the exporter's names, which `benday inspect` lists. The second output is BERT's
    // own pooling layer, whose weights leave the model with it.
    Value tokens = builder.removeOutput("output_0"); // [rows, length, 384]
    builder.removeOutput("882");

    // The mean of a sentence's tokens, without its padding.
    Value flags = builder.cast(builder.value(MiniLm.MASK), DataType.FLOAT32);
    Value mask = builder.apply("Unsqueeze", flags, builder.longs(2)); // [rows, length, 1]
    Value sum = builder.reduceSum(builder.mul(tokens, mask), /* keepDims= */ false, 1);
    Value mean = builder.div(sum, builder.reduceSum(mask, /* keepDims= */ false, 1));

    // A last layer may start at zero. Then it sends no noise into the trained layers below it.
    Value weight = builder.weight("head.weight", zeros(MiniLm.WIDTH, classes));
    Value bias = builder.weight("head.bias", zeros(classes));
    builder.output("logits", builder.apply("Gemm", mean, weight, bias));
    return builder.build();
  }

  private static Tensor zeros(long... dims) {
    return Tensor.zeros(TensorType.of(DataType.FLOAT32, dims));
  }
}
