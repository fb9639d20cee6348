package io.benday.cli.command;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** What the build has recorded of itself. */
public final class Build {
  private Build() {}

  public static String version() throws IOException {
    Properties build = new Properties();
    try (InputStream in = Build.class.getResourceAsStream("build.properties")) {
      build.load(in);
    }
    return build.getProperty("version");
  }
}
