package io.benday.launcher;

import java.io.Closeable;
import java.util.spi.ToolProvider;

/** Somewhere that the bundles run. */
interface Host extends Closeable {
  String TOOL_NAME = "benday";

  /** Returns the command line, by an interface that every class loader shares. */
  ToolProvider commandLine();

  static LaunchException noCommandLine() {
    return LaunchException.cannotStart(
        "no bundle offers the command line; bundles/ needs benday-cli.jar and benday-session.jar",
        null);
  }
}
