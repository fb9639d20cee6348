package io.benday.cli.profile;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.DataFiles;
import io.benday.cli.terminal.Console;
import io.benday.session.Profile;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code benday profile}. */
@Command(
    description = {
      "Shows where a run's time and memory go, as a page and as a trace.",
      "With training flags it profiles a training step. Without --inputs, it makes up seeded random"
          + " data. A simulator runs once; other devices warm up first."
    })
public final class ProfileCommand extends Subcommand {
  @Mixin WorkloadFlags workloadFlags = new WorkloadFlags();

  @Option(
      names = "--output",
      order = 3,
      paramLabel = "FILE.html",
      description = "Write a self-contained page.")
  @Nullable Path page;

  @Option(
      names = "--trace",
      order = 4,
      paramLabel = "FILE.json",
      description = "Write Chrome trace JSON, which Perfetto opens.")
  @Nullable Path trace;

  @Option(
      names = "--warm-up",
      order = 5,
      paramLabel = "S",
      description = "The longest that warming up may take. Default: 10.")
  double warmUpSeconds = 10;

  public ProfileCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() {
    require(warmUpSeconds >= 0, "--warm-up must be 0 or more, not " + warmUpSeconds);
    checkOutput("--output", page);
    checkOutput("--trace", trace);
    if (page != null && trace != null) {
      require(
          !page.toAbsolutePath().normalize().equals(trace.toAbsolutePath().normalize()),
          "--output and --trace both name " + page + "; give each a file of its own");
    }
    workloadFlags.open(host.benday(), console, (work, _) -> describe(work));
    return ExitStatus.DONE;
  }

  private void checkOutput(String flag, @Nullable Path file) {
    if (file == null) {
      return;
    }
    DataFiles.requireWritable(flag, file);
    require(
        workloadFlags.files().stream().noneMatch(source -> DataFiles.areOne(file, source)),
        flag + " " + file + " would replace the model or its data; name another file");
  }

  private void describe(Workload work) {
    long peakBytes = work.prepare().get().peakBytes();
    Profile profile = steadyProfile(work);
    Timeline timeline = Timeline.of(profile);
    ProfileSummary summary =
        new ProfileSummary(
            String.valueOf(workloadFlags.modelFlags.file.getFileName()),
            work.device(),
            work.noun(),
            peakBytes,
            timeline,
            new Hotspots(timeline));
    if (page != null) {
      ProfilePage.write(ProfileData.of(summary, profile.memoryOverSchedule()), page);
      console.note("wrote " + page);
    }
    if (trace != null) {
      ChromeTrace.write(summary, trace);
      console.note("wrote " + trace);
    }
    if (page == null && trace == null && !json) {
      console.note("--output report.html draws the whole profile");
    }
    report(summary::toJson, summary::toString);
  }

  private Profile steadyProfile(Workload work) {
    Profile first = work.profile().get();
    if (first.simulation().isPresent()) {
      return first;
    }
    Duration limit = Duration.ofNanos((long) (warmUpSeconds * 1e9));
    if (first.totalNanos() < limit.toNanos() && !WarmUp.of(work::timedCall, limit).settled()) {
      console.note(WarmUp.UNSETTLED);
    }
    return work.medianProfile();
  }
}
