package io.benday.cli.flags;

import static io.benday.cli.command.Checks.require;

import io.benday.error.InvalidInputException;
import io.benday.pass.Patterns;
import io.benday.session.SessionOptions;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a model is compiled, and where it runs. */
public final class SessionFlags implements Serializable {
  private static final long serialVersionUID = 1L;

  @Option(
      names = "--device",
      order = 70,
      paramLabel = "NAME",
      description = "cpu (the default), reference, ipu-sim, or a plug-in's device.")
  public @Nullable String device;

  @Option(names = "--threads", order = 71, paramLabel = "N", description = "Default: all cores.")
  @Nullable Integer threads;

  @Option(
      names = "--ipus",
      order = 71,
      paramLabel = "N",
      description = "Devices to place the graph on, with --set virtualGraphMode=Manual or Auto.")
  @Nullable Integer ipus;

  @Option(
      names = "--tiles",
      order = 71,
      paramLabel = "N",
      description = "Tiles on each IPU of ipu-sim. Default: all 1,472 of a Mk2.")
  @Nullable Integer tiles;

  @Option(
      names = "--patterns",
      order = 72,
      paramLabel = "LEVEL[,+A][,-B]",
      description = "none, minimal, default or all; then patterns to add or take out, by name.")
  @Nullable String patterns;

  @Option(
      names = "--set",
      order = 73,
      paramLabel = "OPTION=VALUE",
      description = "Set a session option. Repeatable.")
  Map<String, String> settings = new LinkedHashMap<>();

  public SessionOptions options() {
    return applyTo(SessionOptions.defaults());
  }

  public SessionOptions applyTo(SessionOptions defaults) {
    SessionOptions options = defaults;
    if (device != null) {
      options = options.withDevice(device);
    }
    if (threads != null) {
      require(threads >= 1, "--threads must be 1 or more, not " + threads);
      options = options.withThreads(threads);
    }
    if (patterns != null) {
      options = options.withPatterns(parse(patterns));
    }
    for (Map.Entry<String, String> option : namedOptions().entrySet()) {
      options = options.with(option.getKey(), option.getValue());
    }
    return options;
  }

  /** Returns the session options that are given by name, or through a flag of their own. */
  public Map<String, String> namedOptions() {
    Map<String, String> named = new LinkedHashMap<>();
    if (ipus != null) {
      require(ipus >= 1, "--ipus must be 1 or more, not " + ipus);
      named.put("ipus", ipus.toString());
    }
    if (tiles != null) {
      require(tiles >= 1, "--tiles must be 1 or more, not " + tiles);
      named.put("tilesPerIpu", tiles.toString());
    }
    named.putAll(settings);
    return named;
  }

  /** Returns the patterns and transforms that {@code --patterns} adds or takes out. */
  public Set<String> namedPasses() {
    return patterns == null ? Set.of() : parse(patterns).namesChanged();
  }

  private static Patterns parse(String text) {
    try {
      return Patterns.parse(text);
    } catch (InvalidInputException e) {
      throw e.at("--patterns");
    }
  }
}
