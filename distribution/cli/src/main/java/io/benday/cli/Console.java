package io.benday.cli;

import java.io.PrintWriter;

/** Results go to standard output; notes, progress and errors go to standard error. */
record Console(PrintWriter out, PrintWriter err) {
  void print(String result) {
    out.println(result);
    out.flush();
  }

  void log(String line) {
    err.println(line);
    err.flush();
  }

  /** Tells the user of something that was done on their behalf. */
  void note(String line) {
    log("note: " + line);
  }
}
