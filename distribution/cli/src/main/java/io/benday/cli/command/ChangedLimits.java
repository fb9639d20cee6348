package io.benday.cli.command;

import io.benday.error.InvalidInputException;
import io.benday.io.Limit;
import java.util.HashMap;
import java.util.Map;

/** The limits that {@code --limit} has changed for the length of one command. */
final class ChangedLimits implements AutoCloseable {
  private final Map<Limit, Long> earlier = new HashMap<>();

  void apply(Map<String, Long> values) {
    try {
      values.forEach(
          (name, value) -> {
            Limit limit = Limit.named(name);
            earlier.put(limit, limit.get());
            limit.set(value);
          });
    } catch (InvalidInputException e) {
      throw e.at("--limit");
    }
  }

  @Override
  public void close() {
    earlier.forEach(Limit::set);
  }
}
