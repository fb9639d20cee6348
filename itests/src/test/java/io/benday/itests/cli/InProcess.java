package io.benday.itests.cli;

import io.benday.cli.ClassPathTool;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** Runs the command line in the test's own JVM, which saves a start for each case. */
final class InProcess {
  private InProcess() {}

  static Outcome benday(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int status = new ClassPathTool().run(new PrintWriter(out), new PrintWriter(err), words);
    return new Outcome(status, out.toString(), err.toString());
  }
}
