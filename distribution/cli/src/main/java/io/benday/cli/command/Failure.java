package io.benday.cli.command;

import io.benday.cli.terminal.Units;
import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import java.io.PrintWriter;

/** An error as the user meets it: a message and an exit status. */
public record Failure(String message, int status, Throwable cause) {
  public static Failure of(Throwable error) {
    String message = String.valueOf(error.getMessage());
    return switch (error) {
      case InvalidInputException _, InvalidModelException _, UnsupportedModelException _ ->
          new Failure(message, ExitStatus.REFUSED, error);
      case BendayException _ -> new Failure(message, ExitStatus.FAILED, error);
      case OutOfMemoryError _ ->
          new Failure(
              "out of memory with a heap of %s; use smaller inputs, or set BENDAY_JAVA_OPTS=-Xmx..."
                  .formatted(Units.bytes(Runtime.getRuntime().maxMemory())),
              ExitStatus.FAILED,
              error);
      default -> new Failure(error + " (--debug shows where)", ExitStatus.FAILED, error);
    };
  }

  /** Returns the message for a listing that has one line for each item. */
  public String oneLine() {
    return message.strip().replaceAll("\\s*\\R\\s*", " ");
  }

  void printTrace(PrintWriter err) {
    cause.printStackTrace(err);
    err.flush();
  }
}
