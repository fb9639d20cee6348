package io.benday.spark;

import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import java.io.Serializable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Says what is minimised and how, by opening a session. It is called on the driver and on each
 * executor, and must choose the same everywhere.
 */
@FunctionalInterface
@ConsumerType
public interface Training extends Serializable {
  /**
   * Opens a session on the model.
   *
   * @param options those to start from, with as many threads as Spark gives a task
   */
  TrainingSession open(Benday benday, Model model, SessionOptions options);
}
