package io.benday.itests.plugins;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Map;
import java.util.function.Supplier;

/** An open session, and a question to which it always gives the same answer. */
record Workload(String name, Supplier<float[]> answer, Runnable closer) implements AutoCloseable {
  /**
   * Its dropout, of an opset that has no mode input, lies where no gradient reaches. Its mark would
   * spoil {@code h} for the Add, if nothing made it safe.
   */
  private static final Model NETWORK =
      Model.of(
          GraphText.parse(
              """
              opset 10
              input x: float32[batch,2]
              constant w: float32[2,2] = [0.5, -1, 0.25, 0.75]
              constant v: float32[2,2] = [1, -0.5, 2, 0.5]
              kept = Dropout(x) ratio=0.5 @ipu=0
              h = MatMul(kept, w) @ipu=0
              r = Tanh(h) @ipu=0 @inplace=TanhInplace(0)
              s = Add(h, r) @ipu=0
              turned = Transpose(v) perm=[1,0] @ipu=1
              z = MatMul(s, turned) @ipu=1
              y = Softmax(z) axis=1 @ipu=1
              output y
              """));

  private static final Tensor X = Tensor.of(new float[] {1, 2, -3, 1, 0.5f, -1, 2, 2}, 4, 2);
  private static final Tensor T = Tensor.of(new float[] {1, 0, 0, 1, 0, 1, 1, 0}, 4, 2);

  static Workload inference(String name, Benday benday, SessionOptions options) {
    InferenceSession session = benday.inference(NETWORK, options);
    return new Workload(name, () -> session.run(X).floats(), session::close);
  }

  /** Answers with the first layer's weights, after two steps from the start. */
  static Workload training(String name, Benday benday, SessionOptions options) {
    TrainingSession session = benday.training(NETWORK, Loss.mse("t"), Optimizer.sgd(1), options);
    Map<String, Tensor> start = session.state();
    Supplier<float[]> twoSteps =
        () -> {
          session.restoreState(start);
          session.step(Map.of("x", X, "t", T));
          session.step(Map.of("x", X, "t", T));
          return session.weights().get("w").toFloatArray();
        };
    return new Workload(name, twoSteps, session::close);
  }

  @Override
  public void close() {
    closer.run();
  }
}
