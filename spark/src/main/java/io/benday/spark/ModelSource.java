package io.benday.spark;

import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.session.ValueInfo;
import io.benday.spark.cluster.Hosting;
import io.benday.spark.cluster.Scoring;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A model's bytes, with what is costly to make from them. A stage's copies share one. */
final class ModelSource implements Serializable {
  private static final long serialVersionUID = 1L;

  record Signature(List<ValueInfo> inputs, List<ValueInfo> outputs) {}

  /** A device's name, or an empty one for the default, and session options by name. */
  record Choices(String device, Map<String, String> options) implements Scoring.Choices {
    @Override
    public SessionOptions applyTo(SessionOptions defaults) {
      SessionOptions chosen = device.isEmpty() ? defaults : defaults.withDevice(device);
      for (Map.Entry<String, String> option : options.entrySet()) {
        chosen = chosen.with(option.getKey(), option.getValue());
      }
      return chosen;
    }
  }

  private record Sent(SparkSession spark, Choices choices, Broadcast<Scoring> broadcast) {}

  final byte[] onnx;
  private transient @Nullable Signature signature;
  private transient @Nullable Sent sent;

  ModelSource(byte[] onnx) {
    this.onnx = onnx;
  }

  /** Opens the model on the driver, so that its faults show before any job starts. */
  synchronized Signature signature(Choices choices) {
    if (signature == null) {
      try (InferenceSession session =
          Hosting.benday().inference(Onnx.read(onnx), choices.applyTo(Hosting.options()))) {
        signature = new Signature(session.inputs(), session.outputs());
      }
    }
    return signature;
  }

  /** Every DataFrame that is scored with the same choices uses the same session in an executor. */
  synchronized Broadcast<Scoring> broadcast(SparkSession spark, Choices choices) {
    if (sent == null || !sent.spark.equals(spark) || !sent.choices.equals(choices)) {
      JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
      sent = new Sent(spark, choices, context.broadcast(new Scoring(onnx, choices)));
    }
    return sent.broadcast;
  }
}
