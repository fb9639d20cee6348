package io.benday.itests.api;

import io.benday.device.Device;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.ir.Value;
import io.benday.session.Benday;
import io.benday.session.Builder;
import io.benday.session.SessionOptions;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The real bundles, and small models whose numbers follow from a formula. */
final class Fixtures {
  static final Benday BENDAY = Benday.onClassPath();
  static final String DEVICES = "io.benday.itests.api.Fixtures#devices";

  private Fixtures() {}

  static List<String> devices() {
    return BENDAY.registry().winners(Device.class).stream().map(Device::name).toList();
  }

  static SessionOptions on(String device) {
    return SessionOptions.defaults().withDevice(device).with("verifyPasses", "true");
  }

  static Model parse(String text) {
    return Model.of(GraphText.parse(text));
  }

  /** Element i is sin(phase + 1.7 i i) / 2, which is easy to repeat in PyTorch. */
  static Tensor wave(int phase, long... dims) {
    Tensor tensor = Tensor.zeros(TensorType.of(DataType.FLOAT32, dims));
    for (long i = 0; i < tensor.size(); i++) {
      tensor.setDouble(i, 0.5 * Math.sin(phase + 1.7 * i * i));
    }
    return tensor;
  }

  /** Returns the elements of all these tensors, in order. */
  static double[] flat(Map<String, Tensor> tensors) {
    return tensors.values().stream()
        .flatMapToDouble(each -> Arrays.stream(each.toDoubleArray()))
        .toArray();
  }

  /** {@code out = tanh(x w1 + b1) w2 + b2}, from 3 features to 2. */
  static Model mlp() {
    Builder b = BENDAY.builder();
    Value x = b.input("x", DataType.FLOAT32, "batch", 3);
    Value hidden =
        b.add(b.apply("MatMul", x, b.weight("w1", wave(1, 3, 2))), b.weight("b1", wave(2, 2)));
    b.output(
        "out",
        b.apply(
            "Gemm",
            b.apply("Tanh", hidden),
            b.weight("w2", wave(3, 2, 2)),
            b.weight("b2", wave(4, 2))));
    return b.build();
  }

  /** Conv, Relu, MaxPool and a linear layer, from 5 by 5 images to 2 classes. */
  static Model convNet() {
    Builder b = BENDAY.builder();
    Value x = b.input("x", DataType.FLOAT32, "batch", 1, 5, 5);
    Value maps =
        b.apply("Conv", x, b.weight("w1", wave(1, 2, 1, 2, 2)), b.weight("b1", wave(2, 2)));
    long[] window = {2, 2};
    Value pooled =
        b.op("MaxPool", b.apply("Relu", maps))
            .with("kernel_shape", window)
            .with("strides", window)
            .output();
    Value features = b.apply("Flatten", pooled);
    b.output(
        "out",
        b.op("Gemm", features, b.weight("w2", wave(3, 2, 8)), b.weight("b2", wave(4, 2)))
            .with("transB", 1)
            .output());
    return b.build();
  }

  /** Has running statistics, which each step moves. */
  static Model batchNorm() {
    return parse(
        """
        input x: float32[n,3]
        constant scale: float32[3] = [1, 1, 1]
        constant bias: float32[3] = [0, 0, 0]
        constant mean: float32[3] = [0, 0, 0]
        constant variance: float32[3] = [1, 1, 1]
        out, m, v = BatchNormalization(x, scale, bias, mean, variance) training_mode=1
        output out
        """);
  }

  /** Returns a row of three features for each label. */
  static Map<String, Tensor> batch(long... labels) {
    return Map.of("x", wave(labels.length, labels.length, 3), "y", Tensor.of(labels));
  }
}
