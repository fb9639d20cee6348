package io.benday.cli.terminal;

import java.io.PrintWriter;

/** Results go to standard output; notes, progress and errors go to standard error. */
public record Console(PrintWriter out, PrintWriter err) {
  public void print(String result) {
    out.println(result);
    out.flush();
  }

  public void log(String line) {
    err.println(line);
    err.flush();
  }

  /** Tells the user of something that was done on their behalf. */
  public void note(String line) {
    log("note: " + line);
  }
}
