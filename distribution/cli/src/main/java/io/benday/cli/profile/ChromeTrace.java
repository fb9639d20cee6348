package io.benday.cli.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.benday.cli.profile.Timeline.Span;
import io.benday.cli.profile.Timeline.Stretch;
import io.benday.cli.profile.Timeline.Subject;
import io.benday.cli.terminal.Json;
import io.benday.device.Cost;
import io.benday.internal.io.AtomicFile;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A timeline in Chrome's trace event format, which Perfetto opens. Each lane is a track, on which a
 * simulator's nodes hold their steps, and those their phases. Each pipeline stage is a track too.
 */
final class ChromeTrace {
  private static final int VERSION = 1;
  private static final int DEVICE = 1;
  private static final int PIPELINE = 2;

  /** The format's own terms are a process and a thread. */
  private record Track(int group, int number) {}

  private final Timeline timeline;
  private final OutputStream out;
  private String separator = "";
  private int tracks = PIPELINE;

  private ChromeTrace(Timeline timeline, OutputStream out) {
    this.timeline = timeline;
    this.out = out;
  }

  static void write(ProfileSummary summary, Path file) {
    AtomicFile.write(file, out -> new ChromeTrace(summary.timeline(), out).writeAll(summary));
  }

  private void writeAll(ProfileSummary summary) throws IOException {
    Json about =
        new Json()
            .with("version", VERSION)
            .with("model", summary.model())
            .with("device", summary.device())
            .with("estimated", timeline.isEstimated());
    print("{\"displayTimeUnit\":\"ns\",\"otherData\":" + Json.text(about) + ",\"traceEvents\":[\n");
    String estimates = timeline.isEstimated() ? " (estimated)" : "";
    name("process_name", new Track(DEVICE, 0), summary.device() + estimates);
    List<List<Span>> lanes = timeline.lanes();
    for (int lane = 0; lane < lanes.size(); lane++) {
      addLane(track(DEVICE, timeline.isEstimated() ? "IPU " + lane : "nodes"), lanes.get(lane));
    }
    Map<Integer, List<Stretch>> stages = timeline.stages();
    if (!stages.isEmpty()) {
      name("process_name", new Track(PIPELINE, 0), "pipeline" + estimates);
    }
    for (Map.Entry<Integer, List<Stretch>> stage : stages.entrySet()) {
      Track track = track(PIPELINE, "stage " + stage.getKey());
      for (Stretch block : stage.getValue()) {
        String name = "micro-batch " + block.first().microBatch().orElseThrow();
        slice(track, "stage", name, block.start(), block.end(), new Json());
      }
    }
    print("\n]}\n");
  }

  /** An event comes before those that it holds, since readers keep the order of equal times. */
  private void addLane(Track track, List<Span> spans) throws IOException {
    int next = 0;
    for (Stretch node : timeline.nodesOf(spans)) {
      Subject subject = node.first().subject();
      Json details = new Json().with("node", subject.name()).with("kernel", subject.kernel());
      node.first().stage().ifPresent(stage -> details.with("stage", stage));
      node.first().microBatch().ifPresent(number -> details.with("microBatch", number));
      slice(track, "node", subject.op(), node.start(), node.end(), details);
      while (timeline.isEstimated() && next < spans.size() && spans.get(next).end() <= node.end()) {
        addStep(track, spans.get(next++));
      }
    }
  }

  private void addStep(Track track, Span step) throws IOException {
    Cost cost = step.cost();
    Json details =
        new Json()
            .with("estimatedCycles", cost.cycles())
            .with("exchangeBytes", cost.exchangeBytes())
            .with("linkBytes", cost.linkBytes())
            .with("hostBytes", cost.hostBytes())
            .with("vertices", cost.vertices());
    slice(track, "step", step.name(), step.start(), step.end(), details);
    long exchange = step.start() + cost.syncCycles();
    long compute = exchange + cost.exchangeCycles();
    addPhase(track, "sync", step.start(), exchange);
    addPhase(track, "exchange", exchange, compute);
    addPhase(track, "compute", compute, step.end());
  }

  private void addPhase(Track track, String name, long start, long end) throws IOException {
    slice(track, "phase", name, start, end, new Json().with("estimatedCycles", end - start));
  }

  /** Both ends are rounded to nanoseconds, and the length follows: so neighbours never overlap. */
  private void slice(Track track, String category, String name, long start, long end, Json details)
      throws IOException {
    if (end > start) {
      long from = timeline.nanos(start);
      add(
          event("X", name, track, details)
              .with("cat", category)
              .with("ts", micros(from))
              .with("dur", micros(timeline.nanos(end) - from)));
    }
  }

  private static BigDecimal micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3);
  }

  private Track track(int group, String name) throws IOException {
    Track track = new Track(group, ++tracks);
    name("thread_name", track, name);
    return track;
  }

  private void name(String kind, Track track, String name) throws IOException {
    add(event("M", kind, track, new Json().with("name", name)));
  }

  private static Json event(String phase, String name, Track track, Json details) {
    return new Json()
        .with("ph", phase)
        .with("name", name)
        .with("pid", track.group())
        .with("tid", track.number())
        .with("args", details);
  }

  private void add(Json event) throws IOException {
    print(separator + Json.text(event));
    separator = ",\n";
  }

  private void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
  }
}
