package io.benday.fuzz;

import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import java.io.IOException;

/** What Jazzer calls. Anything thrown but a refusal of the input is a finding. */
public final class Entry {
  private static Target target = Target.ONNX;

  private Entry() {}

  public static void fuzzerInitialize(String[] args) {
    target = Target.named(args[0]).orElseThrow();
    target.prepare();
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    try {
      target.read(input);
    } catch (InvalidInputException | InvalidModelException | UnsupportedModelException refusal) {
      // These three give exit status 2. A RunFailedException would be a crash, wrapped.
      for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
        if (cause instanceof VirtualMachineError exhaustion) {
          throw exhaustion; // A limit should have come first.
        }
      }
    }
  }
}
