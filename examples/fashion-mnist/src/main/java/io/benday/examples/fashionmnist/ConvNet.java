package io.benday.examples.fashionmnist;

import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.Random;

/** Builds an untrained network of two convolutions and two dense layers. */
final class ConvNet {
  /** The input: {@code uint8[batch, 28, 28]}, the pixels as the data files have them. */
  static final String IMAGE = "image";

  static final int SIDE = 28;
  static final int CLASSES = 10;

  private final Builder builder = Benday.onClassPath().builder();
  private final Random random;

  private ConvNet(long seed) {
    random = new Random(seed);
  }

  /** Takes the seed of the first weights. */
  static Model build(long seed) {
    return new ConvNet(seed).layers();
  }

  private Model layers() {
    // The model scales its own input, so whoever runs the saved file cannot get that wrong.
    Value image = builder.input(IMAGE, DataType.UINT8, "batch", SIDE, SIDE);
    Value pixels = builder.scale(builder.cast(image, DataType.FLOAT32), 1.0 / 255);

    Value x = builder.apply("Unsqueeze", pixels, builder.longs(1)); // [batch, 1, 28, 28]
    x = halve(relu(convolve("conv1", x, 32))); // [batch, 32, 14, 14]
    x = halve(relu(convolve("conv2", x, 64))); // [batch, 64, 7, 7]
    x = builder.apply("Flatten", x); // [batch, 3136]
    x = relu(dense("hidden", x, 128));
    builder.output("logits", dense("head", x, CLASSES));
    return builder.build();
  }

  private Value convolve(String name, Value x, int channels) {
    Value filters = weight(name, channels, x.shape().dim(1), 3, 3);
    return builder
        .op("Conv", x, filters, bias(name, channels))
        .with("pads", new long[] {1, 1, 1, 1})
        .output();
  }

  private Value halve(Value x) {
    long[] window = {2, 2};
    return builder.op("MaxPool", x).with("kernel_shape", window).with("strides", window).output();
  }

  private Value dense(String name, Value x, int width) {
    Value matrix = weight(name, width, x.shape().dim(1));
    return builder.op("Gemm", x, matrix, bias(name, width)).with("transB", true).output();
  }

  private Value relu(Value x) {
    return builder.apply("Relu", x);
  }

  /** A variance of 2 over the number of inputs keeps a signal's size through layers with Relu. */
  private Value weight(String layer, long... dims) {
    Shape shape = Shape.of(dims);
    double deviation = Math.sqrt(2.0 / shape.size(1, shape.rank()));
    float[] values = new float[Math.toIntExact(shape.size())];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (deviation * random.nextGaussian());
    }
    return builder.weight(layer + ".weight", Tensor.of(values, dims));
  }

  private Value bias(String layer, int width) {
    return builder.weight(layer + ".bias", Tensor.of(new float[width]));
  }
}
