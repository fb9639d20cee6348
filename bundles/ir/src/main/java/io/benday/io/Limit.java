package io.benday.io;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A bound on what a file may ask for, so that a damaged or hostile one is refused before it uses up
 * the stack, the heap or the disk. Each holds for the whole process, as files are read before there
 * is a session. It starts from the system property {@code benday.NAME}, if that is set.
 */
public final class Limit {
  /**
   * How deep subgraphs, function calls and container types may lie inside each other: {@code
   * maxNesting}, 32 by default.
   */
  public static final Limit NESTING = new Limit("NESTING", "maxNesting", 32);

  /** How many dimensions a tensor may have: {@code maxRank}, 64 by default. */
  public static final Limit RANK = new Limit("RANK", "maxRank", 64);

  /**
   * How many nodes a model's local functions may expand to: {@code maxInlinedNodes}, 250,000 by
   * default.
   */
  public static final Limit INLINED_NODES = new Limit("INLINED_NODES", "maxInlinedNodes", 250_000);

  /**
   * How many bytes a file may unpack to, beyond a hundred times its own size: {@code
   * maxUnpackedBytes}, 256 MiB by default.
   */
  public static final Limit UNPACKED_BYTES =
      new Limit("UNPACKED_BYTES", "maxUnpackedBytes", 256L << 20);

  private static final List<Limit> ALL = List.of(NESTING, RANK, INLINED_NODES, UNPACKED_BYTES);

  private final String constant;
  private final String name;
  private volatile long value;

  private Limit(String constant, String name, long usual) {
    this.constant = constant;
    this.name = name;
    this.value = Math.max(1, Long.getLong("benday." + name, usual));
  }

  /**
   * Returns the limit of a name such as {@code maxRank}.
   *
   * @throws InvalidInputException if there is none
   */
  public static Limit named(String name) {
    for (Limit limit : ALL) {
      if (limit.name.equals(name)) {
        return limit;
      }
    }
    throw new InvalidInputException(
        "there is no limit named '%s'; the known ones are %s"
            .formatted(name, ALL.stream().map(Limit::toString).collect(Collectors.joining(", "))));
  }

  /** Returns the greatest amount that is allowed now. */
  public long get() {
    return value;
  }

  /**
   * Sets the limit for all threads, from now on.
   *
   * @throws InvalidInputException if it is below 1
   */
  public void set(long newValue) {
    if (newValue < 1) {
      throw new InvalidInputException("limit " + name + " must be 1 or more, not " + newValue);
    }
    value = newValue;
  }

  /**
   * Refuses an amount above the limit.
   *
   * @param what names the amount, as in {@code the rank}
   * @throws UnsupportedModelException as {@link #exceeded} gives it
   */
  public void require(long amount, String what) {
    if (amount > value) {
      throw exceeded(what + " is " + amount);
    }
  }

  /** Returns the error for going over the limit, which says how to raise it. */
  public UnsupportedModelException exceeded(String problem) {
    return new UnsupportedModelException(
        ("%s, which is over the limit %s=%d; if the file is sound, raise that with --limit %s=N, or"
                + " in Java with Limit.%s.set(N)")
            .formatted(problem, name, value, name, constant));
  }

  /** Returns the name that the command line uses. */
  @Override
  public String toString() {
    return name;
  }
}
