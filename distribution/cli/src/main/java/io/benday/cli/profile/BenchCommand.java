package io.benday.cli.profile;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday bench}. */
@Command(
    description = {
      "Times a model's runs, or with training flags its training steps.",
      "It warms up until times settle, and then times whole calls of the public API. Without"
          + " --inputs, it makes up seeded random data."
    })
public final class BenchCommand extends Subcommand {
  private static final int LEAST_CALLS = 5;

  @Mixin WorkloadFlags workloadFlags = new WorkloadFlags();

  @Option(
      names = "--seconds",
      order = 3,
      paramLabel = "S",
      description = "How long to time calls for. Default: 3.")
  double seconds = 3;

  @Option(
      names = "--warm-up",
      order = 4,
      paramLabel = "S",
      description = "The longest that warming up may take. Default: 30.")
  double warmUpSeconds = 30;

  @Option(
      names = "--profile",
      order = 5,
      description = "Also show the time by op type and kernel, and the slowest nodes.")
  boolean profile;

  public BenchCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  protected boolean followsPluginFolders() {
    return true;
  }

  @Override
  public int execute() {
    require(seconds > 0, "--seconds must be above 0, not " + seconds);
    require(warmUpSeconds >= 0, "--warm-up must be 0 or more, not " + warmUpSeconds);
    workloadFlags.open(host.benday(), console, this::measure);
    return ExitStatus.DONE;
  }

  private void measure(Workload work, long opening) {
    long start = System.nanoTime();
    long peakBytes = work.prepare().get().peakBytes();
    long preparing = opening + System.nanoTime() - start;
    long firstRun = work.timedCall();
    WarmUp warmUp = WarmUp.of(work::timedCall, duration(warmUpSeconds));
    if (!warmUp.settled() && warmUpSeconds > 0) {
      console.note(WarmUp.UNSETTLED);
    }
    Timings times = Timings.collect(work::timedCall, duration(seconds), LEAST_CALLS);
    Optional<Hotspots> hotspots =
        profile ? Optional.of(new Hotspots(Timeline.of(work.medianProfile()))) : Optional.empty();

    Json document =
        new Json()
            .with("prepareMs", Units.millis(preparing))
            .with("firstRunMs", Units.millis(firstRun))
            .with("warmUpMs", Units.millis(warmUp.nanos()))
            .with("calls", times.calls())
            .with("minMs", Units.millis(times.percentile(0)))
            .with("medianMs", Units.millis(times.median()))
            .with("p99Ms", Units.millis(times.percentile(99)))
            .with("peakBytes", peakBytes);
    hotspots.ifPresent(spots -> document.with("profile", spots.addTo(new Json())));
    Columns text =
        new Columns("")
            .alignRight(1)
            .row("prepare", Units.duration(preparing), "reading and compiling")
            .row("first run", Units.duration(firstRun))
            .row("warm-up", Units.duration(warmUp.nanos()))
            .row("min", Units.duration(times.percentile(0)))
            .row(
                "median",
                Units.duration(times.median()),
                "of " + Units.count(times.calls(), work.noun()))
            .row("p99", Units.duration(times.percentile(99)))
            .row("planned peak", Units.bytes(peakBytes), "without weights");
    report(() -> document, () -> text + hotspots.map(spots -> "\n" + spots).orElse(""));
  }

  private static Duration duration(double seconds) {
    return Duration.ofNanos((long) (seconds * 1e9));
  }
}
