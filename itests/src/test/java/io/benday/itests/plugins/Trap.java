package io.benday.itests.plugins;

import io.benday.error.RunFailedException;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** Makes one method of otherwise sound extensions fail, while it is set. */
final class Trap {
  /** What a method may throw. */
  static final List<Supplier<Throwable>> FAILURES =
      List.of(
          () -> new IllegalStateException("boom"),
          () -> new AssertionError("boom"),
          () -> new StackOverflowError("boom"),
          () -> new NoClassDefFoundError("boom"),
          () -> new IOException("boom"),
          () -> new RunFailedException("boom"));

  private volatile String method = "";
  private volatile Supplier<Throwable> failure = () -> null;

  void set(String failingMethod, Supplier<Throwable> newFailure) {
    failure = newFailure;
    method = failingMethod;
  }

  void setToReturnNull(String failingMethod) {
    set(failingMethod, () -> null);
  }

  void release() {
    method = "";
  }

  void pass(String place) {
    var _ = pass(place, place);
  }

  <T> T pass(String place, T answer) {
    if (!place.equals(method)) {
      return answer;
    }
    Throwable thrown = failure.get();
    if (thrown != null) {
      Trap.<RuntimeException>throwUndeclared(thrown);
    }
    return null;
  }

  /** As Kotlin, Scala and Lombok do with checked exceptions. */
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void throwUndeclared(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
