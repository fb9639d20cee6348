package io.benday.session;

import io.benday.pass.PatternLevel;
import io.benday.pass.Patterns;
import io.benday.plugin.Options;
import io.benday.session.compile.Configuration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a session compiles and runs. Immutable. Names and values are checked when it opens. */
public final class SessionOptions {
  private static final SessionOptions DEFAULTS =
      new SessionOptions(
          Optional.empty(), Options.NONE, Patterns.of(PatternLevel.DEFAULT), List.of());

  private final Optional<String> device;
  private final Options options;
  private final Patterns patterns;
  private final List<String> frozen;

  private SessionOptions(
      Optional<String> device, Options options, Patterns patterns, List<String> frozen) {
    this.device = device;
    this.options = options;
    this.patterns = patterns;
    this.frozen = frozen;
  }

  /** Chooses the {@code cpu} device where it is installed, all cores and the default patterns. */
  public static SessionOptions defaults() {
    return DEFAULTS;
  }

  public SessionOptions withDevice(String name) {
    return new SessionOptions(Optional.of(name), options, patterns, frozen);
  }

  /** Sets the option {@code threads}: how many one run may use, or 0 for all cores. */
  public SessionOptions withThreads(int count) {
    return with(Configuration.THREADS.name(), Integer.toString(count));
  }

  /** Chooses the rewrites. A change may name a transform too, such as one of a device's fusions. */
  public SessionOptions withPatterns(Patterns newPatterns) {
    return new SessionOptions(device, options, newPatterns, frozen);
  }

  /**
   * Sets an option by name. Plug-ins declare their own. The session's are {@code threads}, {@code
   * planCacheSize} (how many sets of input shapes stay compiled: 32) and {@code verifyPasses}
   * (whether the graph is verified after every pass: false).
   */
  public SessionOptions with(String name, String value) {
    return new SessionOptions(device, options.with(name, value), patterns, frozen);
  }

  /**
   * Keeps training from changing these initializers too. In a name, {@code *} stands for any text
   * and {@code ?} for one character.
   */
  public SessionOptions withFrozen(String... names) {
    List<String> more = Stream.concat(frozen.stream(), Arrays.stream(names)).toList();
    return new SessionOptions(device, options, patterns, more);
  }

  Configuration configuration() {
    return new Configuration(device, options, patterns);
  }

  List<String> frozen() {
    return frozen;
  }
}
