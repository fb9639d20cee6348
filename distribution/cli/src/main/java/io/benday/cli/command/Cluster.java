package io.benday.cli.command;

import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.io.Serializable;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** What {@code --spark} needs of a cluster. It keeps Spark's classes out of the command line. */
public interface Cluster extends AutoCloseable {
  /** Adds the user's choices to the options that suit an executor. */
  interface Choices extends Serializable {
    SessionOptions applyTo(SessionOptions options);
  }

  /** Opens a session like the driver's on an executor. */
  interface Opener extends Serializable {
    TrainingSession open(Benday benday, Model model, SessionOptions options);
  }

  /** Returns how many tasks the cluster can run at once. */
  int parallelism();

  /** Runs a model on shares of the inputs' rows, and joins the outputs' rows in their order. */
  Map<String, Datum> run(
      InferenceSession driver, Model model, Choices choices, Map<String, Datum> inputs);

  /**
   * Returns what takes the driver's session through a step, and gives the loss.
   *
   * @param localSteps above 1, what is fed has a leading dimension that counts that many batches
   */
  ToDoubleFunction<Map<String, Tensor>> stepper(
      TrainingSession driver, Model model, Opener opener, int tasks, int localSteps);

  @Override
  void close();
}
