package io.benday.cli;

import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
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
final class BenchCommand extends Subcommand {
  private static final int LEAST_CALLS = 5;

  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();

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

  BenchCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  int execute() {
    require(seconds > 0, "--seconds must be above 0, not " + seconds);
    require(warmUpSeconds >= 0, "--warm-up must be 0 or more, not " + warmUpSeconds);
    SessionOptions options = stepFlags.applyTo(sessionFlags.options());
    long start = System.nanoTime();
    Model model = modelFlags.read();
    if (trainingFlags.areGiven()) {
      try (TrainingSession session = trainingFlags.open(host.benday(), model, options)) {
        trainingFlags.schedule(session, TrainingFlags.SCHEDULED_STEPS, 1);
        long opening = System.nanoTime() - start;
        measure(Workload.of(session, trainingStep(model, session)), opening);
      }
    } else {
      try (InferenceSession session = host.benday().inference(model, options)) {
        long opening = System.nanoTime() - start;
        StepData step = StepData.of(loaded(inputs(model)), session.inputs(), stepFlags.count(), 1);
        measure(Workload.of(session, step), opening);
      }
    }
    return ExitStatus.DONE;
  }

  /** A program feeds arrays, so reading a mapped file is no part of the call that is timed. */
  private static Map<String, Datum> loaded(Map<String, ? extends Datum> data) {
    Map<String, Datum> copies = new LinkedHashMap<>();
    data.forEach((name, datum) -> copies.put(name, datum.copy()));
    return copies;
  }

  private Map<String, Datum> inputs(Model model) {
    Feed feed = inputFlags.bindTo(new Feed(modelFlags.inputs(model), Optional.empty(), console));
    if (inputFlags.files.isEmpty()) {
      RandomInputs random = new RandomInputs();
      for (Slot input : feed.missing()) {
        Tensor data = random.make(input);
        feed.give(input, forEachBatch(data));
        console.note(
            "'%s' is random %s%s"
                .formatted(
                    input.name(),
                    data.type(),
                    input.type().isStatic() ? "" : "; --shape sets its open dimensions"));
      }
    }
    return InputFlags.reshaped(
        feed.complete(InputFlags.MEND), modelFlags.shapes(model), stepFlags.count());
  }

  /** Returns the rows of one batch as many times as a step has batches. */
  private Tensor forEachBatch(Tensor batch) {
    return batch.shape().rank() == 0
        ? batch
        : StepData.repeated(batch, stepFlags.count())
            .reshape(StepData.timesRows(batch.shape(), stepFlags.count()));
  }

  private StepData trainingStep(Model model, TrainingSession session) {
    Map<String, Datum> rows = loaded(batch(model, session));
    return StepData.of(rows, session.inputs(), stepFlags.count(), trainingFlags.accumulation());
  }

  private Map<String, ? extends Datum> batch(Model model, TrainingSession session) {
    DataSetReader reader = DataSetReader.of(model, session, modelFlags, trainingFlags, console);
    Map<String, Datum> data =
        reader.fitted(inputFlags.bindTo(reader.feed()).complete(InputFlags.MEND));
    if (trainingFlags.batchSize().isEmpty()) {
      data.replaceAll(
          (name, datum) ->
              datum instanceof Tensor tensor ? reader.conversion().apply(name, tensor) : datum);
      return data;
    }
    long size = (long) trainingFlags.batchSize().getAsInt() * stepFlags.count();
    Batches rows = Batches.of(data, reader.conversion());
    require(
        size <= rows.rows(),
        (stepFlags.count() == 1 ? "--batch-size is " : "--batch-size times --batches-per-step is ")
            + size
            + ", but the data has "
            + Units.count(rows.rows(), "row"));
    return rows.slice(0, size).whole().tensors();
  }

  private void measure(Workload work, long opening) {
    long start = System.nanoTime();
    long peakBytes = work.prepare().get().peakBytes();
    long preparing = opening + System.nanoTime() - start;
    long firstRun = work.timedCall();
    WarmUp warmUp = WarmUp.of(work::timedCall, duration(warmUpSeconds));
    if (!warmUp.settled() && warmUpSeconds > 0) {
      console.note("times had not settled when warming up ended; --warm-up allows it longer");
    }
    Timings times = Timings.collect(work::timedCall, duration(seconds), LEAST_CALLS);
    Optional<Hotspots> hotspots =
        profile ? Optional.of(Hotspots.of(work.profile())) : Optional.empty();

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
    hotspots.ifPresent(spots -> document.with("profile", spots.toJson()));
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
