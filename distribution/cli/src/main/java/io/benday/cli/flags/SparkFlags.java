package io.benday.cli.flags;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.Cluster;
import io.benday.cli.command.Host;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that moves a command's work to Spark, and the connection that it leads to. */
public class SparkFlags implements AutoCloseable {
  @Option(
      names = "--spark",
      order = 74,
      paramLabel = "MASTER",
      description = "Share the rows among Spark's executors: local[2], spark://HOST:7077, yarn.")
  public @Nullable String master;

  private @Nullable Cluster cluster;

  public final boolean isGiven(StepFlags stepFlags) {
    require(master == null || stepFlags.count() == 1, "--spark goes without --batches-per-step");
    return master != null;
  }

  public final Cluster connect(Host host) {
    cluster = host.connect(Objects.requireNonNull(master));
    return cluster;
  }

  @Override
  public final void close() {
    if (cluster != null) {
      cluster.close();
    }
  }
}
