package io.benday.itests.compiler;

import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Random;

/** Networks for the tests of recomputation. Each maps the input x to the output y of that shape. */
final class RecomputedNets {
  private final Builder builder;
  private int weights;

  private RecomputedNets(Benday benday) {
    builder = benday.builder();
  }

  static Tensor random(long seed, long... dims) {
    Random random = new Random(seed);
    Tensor data = Tensor.zeros(TensorType.of(DataType.FLOAT32, dims));
    data.mapFrom(data, _ -> random.nextDouble(-0.5, 0.5));
    return data;
  }

  /** Residual blocks of convolution, batch norm and dropout, on images of 3 by 4 by 4. */
  static Model noisyResidual(Benday benday, int blocks) {
    RecomputedNets net = new RecomputedNets(benday);
    Value x = net.builder.input("x", DataType.FLOAT32, "batch", 3, 4, 4);
    for (int block = 0; block < blocks; block++) {
      Value before = x;
      x = net.builder.onVirtualGraph(2 * block / blocks, () -> net.noisyBlock(before));
    }
    return net.finish(x);
  }

  static Model transformer(Benday benday, int layers, long batch, long length, long width) {
    RecomputedNets net = new RecomputedNets(benday);
    Builder builder = net.builder;
    Value x = builder.input("x", DataType.FLOAT32, batch, length, width);
    for (int layer = 0; layer < layers; layer++) {
      Value normed = builder.apply("LayerNormalization", x, net.weight(width));
      Value keys = builder.transpose(net.dense(normed, width), 0, 2, 1);
      Value scores = builder.apply("MatMul", net.dense(normed, width), keys);
      Value mixed =
          builder.apply("MatMul", builder.apply("Softmax", scores), net.dense(normed, width));
      x = builder.add(x, net.dense(mixed, width));
      Value wide = net.dense(builder.apply("LayerNormalization", x, net.weight(width)), 4 * width);
      x = builder.add(x, net.dense(builder.apply("Gelu", wide), width));
    }
    return net.finish(x);
  }

  private Value noisyBlock(Value x) {
    Value conv =
        builder.op("Conv", x, weight(3, 3, 3, 3)).with("pads", new long[] {1, 1, 1, 1}).output();
    Value variance =
        builder.weight("variance" + weights, Tensor.filled(TensorType.of(DataType.FLOAT32, 3), 1));
    Value normed =
        builder
            .op("BatchNormalization", conv, weight(3), weight(3), weight(3), variance)
            .with("training_mode", true)
            .outputs(3)
            .getFirst();
    Value dropped =
        builder.apply(
            "Dropout",
            builder.apply("Tanh", builder.apply("Sin", normed)),
            builder.scalarLike(x, 0.25),
            builder.constant(Tensor.scalar(DataType.BOOL, 1)));
    return builder.add(x, dropped);
  }

  private Value dense(Value x, long width) {
    return builder.add(builder.apply("MatMul", x, weight(x.shape().dim(-1), width)), weight(width));
  }

  private Value weight(long... dims) {
    weights++;
    return builder.weight("w" + weights, random(weights, dims));
  }

  private Model finish(Value y) {
    builder.output("y", y);
    return builder.build();
  }
}
