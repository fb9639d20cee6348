package io.benday.spark.cluster;

import io.benday.error.BendayException;
import io.benday.error.RunFailedException;
import io.benday.plugin.Registry;
import io.benday.session.Benday;
import io.benday.session.SessionOptions;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;

/** How Benday sits in one of Spark's JVMs. */
public final class Hosting {
  private Hosting() {}

  /** Spark puts the jars that an application adds, plug-ins among them, in the context loader. */
  public static Benday benday() {
    return Benday.of(Registry.discover(Thread.currentThread().getContextClassLoader()));
  }

  /** Returns the default options, in a task with no more threads than it has cores. */
  public static SessionOptions options() {
    TaskContext task = TaskContext.get();
    return SessionOptions.defaults().withThreads(task == null ? 0 : task.cpus());
  }

  /** Returns how many tasks the executors that have registered can run at once. */
  public static int taskSlots(SparkContext spark) {
    return Math.max(1, spark.defaultParallelism() / spark.getConf().getInt("spark.task.cpus", 1));
  }

  /** Runs jobs, and reports an executor's error as a single process would have. */
  public static <T> T unwrapping(Supplier<T> jobs) {
    try {
      return jobs.get();
    } catch (Exception e) { // Scala throws checked exceptions that it does not declare.
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof BendayException typed) {
          throw typed;
        }
      }
      String message = e instanceof SparkException ? String.valueOf(e.getMessage()) : e.toString();
      throw new RunFailedException("Spark failed: " + message.lines().findFirst().orElse(""), e);
    }
  }
}
