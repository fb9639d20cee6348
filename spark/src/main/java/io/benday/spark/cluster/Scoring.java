package io.benday.spark.cluster;

import io.benday.error.InvalidInputException;
import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model to broadcast for inference. Spark keeps one instance of a broadcast in each executor, so
 * all its tasks share one session, and the weights go when the broadcast does.
 */
public final class Scoring implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Adds the user's choices to the options that suit a task. */
  public interface Choices extends Serializable {
    SessionOptions applyTo(SessionOptions options);
  }

  private final byte[] onnx;
  private final byte[] choices;
  private transient @Nullable InferenceSession session;

  public Scoring(byte[] onnx, Choices choices) {
    this.onnx = onnx;
    this.choices = Closure.write(choices);
  }

  public synchronized InferenceSession session() {
    if (session == null) {
      session =
          Hosting.benday()
              .inference(
                  Onnx.read(onnx), Closure.read(choices, Choices.class).applyTo(Hosting.options()));
    }
    return session;
  }

  /** Runs a batch, and returns some outputs, each of which must have a row for each input row. */
  public Map<String, Tensor> run(Map<String, Tensor> batch, long rows, List<String> outputs) {
    Outputs all = session().run(batch);
    Map<String, Tensor> chosen = new LinkedHashMap<>();
    for (String name : outputs) {
      if (!(all.datum(name) instanceof Tensor tensor
          && tensor.shape().rank() > 0
          && tensor.shape().dim(0) == rows)) {
        throw new InvalidInputException(
            ("output '%s' is %s for a batch of %d; on Spark, an output must be a tensor with a row"
                    + " for each row of the inputs")
                .formatted(name, all.datum(name).type(), rows));
      }
      chosen.put(name, tensor);
    }
    return chosen;
  }
}
