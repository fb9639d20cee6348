package io.benday.internal.plugin;

import io.benday.error.BendayException;
import io.benday.error.NonFiniteLossException;
import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rule for calls into an extension: whatever goes wrong comes out as a typed error that names
 * the extension's bundle. Calls nest, as a device calls a kernel, and the innermost is blamed.
 *
 * <p>A place is what the message starts with, usually a node, or null for none.
 *
 * @param kind what messages call the extension, such as {@code op} or {@code kernel}
 */
public record Blame(Registry registry, String kind, Extension extension) {
  /** Returns what blames a node's definition. */
  public static Blame ofOp(OpCatalog ops, Node node) {
    return new Blame(ops.registry(), "op", ops.definition(node));
  }

  /** Returns whether an extension is one of Benday's own. */
  public static boolean isBuiltIn(Extension extension) {
    String home = extension.getClass().getName();
    return Stream.of("ops.", "patterns.", "transforms.", "devices.")
        .anyMatch(family -> home.startsWith("io.benday." + family));
  }

  /** Returns an extension's answer. Null is no answer, and so a fault. */
  public static <T> T answer(@Nullable T given) {
    if (given == null) {
      throw new NullPointerException("it returned null");
    }
    return given;
  }

  public <T> T call(@Nullable Object place, Supplier<T> call) {
    try {
      return answer(call.get());
    } catch (Throwable thrown) {
      throw errorFor(place, thrown);
    }
  }

  public void run(@Nullable Object place, Runnable call) {
    try {
      call.run();
    } catch (Throwable thrown) {
      throw errorFor(place, thrown);
    }
  }

  /**
   * Returns the error to throw for what the extension threw. A typed error keeps its type, and
   * names no bundle if it comes from Benday's own, whose typed errors are about the model.
   *
   * @throws OutOfMemoryError if that is what was thrown: whoever allocates last is not at fault
   */
  public BendayException errorFor(@Nullable Object place, Throwable thrown) {
    return switch (thrown) {
      case OutOfMemoryError error -> throw error;
      case UndeclaredThrowableException carrier when carrier.getCause() != null ->
          errorFor(place, carrier.getCause());
      case RunCancelledException cancelled -> at(place, cancelled);
      case NonFiniteLossException refusal -> refusal;
      case BendayException typed when typed.bundle().isPresent() || isBuiltIn(extension) ->
          at(place, typed);
      case BendayException typed -> at(place, named(typed.at(toString())));
      default -> fault(place, "failed with " + thrown, thrown);
    };
  }

  /** Returns the error for something that the extension did, such as {@code folds without end}. */
  public BendayException fault(@Nullable Object place, String deed, @Nullable Throwable cause) {
    String start = place == null ? "" : place + ": ";
    return named(new RunFailedException(start + this + " " + deed, cause));
  }

  private BendayException named(BendayException error) {
    return registry.entries().stream()
        .filter(entry -> entry.extension().equals(extension))
        .findFirst()
        .map(entry -> error.blaming(entry.origin().bundle()))
        .orElse(error);
  }

  private static BendayException at(@Nullable Object place, BendayException error) {
    return place == null ? error : error.at(place.toString());
  }

  @Override
  public String toString() {
    return kind + " " + registry.describe(extension);
  }
}
