package io.benday.devices.ipusim.lowering;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Things that programs refer to by a name, which people read too. */
final class UniqueNames<T> {
  private final Map<String, T> things = new HashMap<>();
  private final Map<String, Integer> clashes = new HashMap<>();

  /** Returns the hint, with a number after it if it is taken. */
  String add(String hint, T thing) {
    String name = hint;
    while (things.putIfAbsent(name, thing) != null) {
      name = hint + " #" + (1 + clashes.merge(hint, 1, Integer::sum));
    }
    return name;
  }

  Optional<T> find(String name) {
    return Optional.ofNullable(things.get(name));
  }

  T get(String name) {
    return Objects.requireNonNull(things.get(name), name);
  }
}
