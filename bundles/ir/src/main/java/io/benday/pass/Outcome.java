package io.benday.pass;

import io.benday.ir.Value;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pattern's answer to a match: a replacement from {@link Patch#replace}, or a refusal. */
public final class Outcome {
  private final List<Value> replacements;
  private final @Nullable String reason;

  private Outcome(List<Value> replacements, @Nullable String reason) {
    this.replacements = replacements;
    this.reason = reason;
  }

  /** Leaves the graph as it is. Whatever the pattern has emitted is discarded. */
  public static Outcome declined(String reason) {
    return new Outcome(List.of(), reason);
  }

  static Outcome replacedBy(List<Value> replacements) {
    return new Outcome(List.copyOf(replacements), null);
  }

  /** Returns why the pattern declined, or nothing if it gave a replacement. */
  public Optional<String> reasonDeclined() {
    return Optional.ofNullable(reason);
  }

  List<Value> replacements() {
    return replacements;
  }
}
