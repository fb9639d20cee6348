package io.benday.cli.command;

import io.benday.error.InvalidInputException;
import io.benday.loader.Plugins;
import io.benday.session.Benday;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What commands need from the host that they run in. */
public interface Host {
  Benday benday();

  /** Returns nothing on the class path, where plug-ins cannot come and go. */
  Optional<Plugins> plugins();

  /** Returns the folders whose jars every command starts with. */
  List<Path> pluginFolders();

  /** Installs the jars of {@code --plugin}. */
  default void install(List<Path> jars) {
    StartupPlugins.pluginsOf(this).installAll(jars);
  }

  /** Connects to a Spark master. */
  default Cluster connect(String master) {
    throw new InvalidInputException(
        "--spark needs Spark on the class path; start the command with bin/benday or spark-submit,"
            + " as docs/spark.md says");
  }
}
