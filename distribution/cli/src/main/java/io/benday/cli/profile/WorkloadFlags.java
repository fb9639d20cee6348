package io.benday.cli.profile;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.files.Slot;
import io.benday.cli.files.StepData;
import io.benday.cli.flags.InputFlags;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.RandomInputs;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.flags.StepFlags;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Units;
import io.benday.cli.train.BatchShapes;
import io.benday.cli.train.Batches;
import io.benday.cli.train.DataSetReader;
import io.benday.cli.train.TrainingFlags;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Datum;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import picocli.CommandLine.Mixin;

/** The flags that describe a {@link Workload}, with data from files or made up. */
final class WorkloadFlags {
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin TrainingFlags trainingFlags = new TrainingFlags();
  @Mixin StepFlags stepFlags = new StepFlags();
  @Mixin SessionFlags sessionFlags = new SessionFlags();

  /** Returns the files of the model and its data. */
  List<Path> files() {
    List<Path> sources = new ArrayList<>(List.of(modelFlags.file));
    sources.addAll(inputFlags.files);
    sources.addAll(inputFlags.named.values());
    return sources;
  }

  /**
   * Opens a session for as long as its user needs it.
   *
   * @param user is also told the nanoseconds that reading and opening the model took
   */
  void open(Benday benday, Console console, ObjLongConsumer<Workload> user) {
    SessionOptions options = stepFlags.applyTo(sessionFlags.options());
    long start = System.nanoTime();
    Model model = modelFlags.read();
    if (trainingFlags.areGiven()) {
      try (TrainingSession session = trainingFlags.open(benday, model, options)) {
        trainingFlags.schedule(session, TrainingFlags.SCHEDULED_STEPS, 1);
        long opening = System.nanoTime() - start;
        Map<String, ? extends Datum> rows =
            inputFlags.files.isEmpty() && inputFlags.named.isEmpty()
                ? randomBatch(model, session, benday, console)
                : batch(model, session, console);
        int parts = trainingFlags.parts();
        StepData step = StepData.of(loaded(rows), session.inputs(), stepFlags.count(), parts);
        user.accept(Workload.of(session, step), opening);
      }
    } else {
      try (InferenceSession session = benday.inference(model, options)) {
        long opening = System.nanoTime() - start;
        Map<String, Datum> data =
            inputFlags.orRandom(model, modelFlags, stepFlags.count(), console);
        StepData step = StepData.of(loaded(data), session.inputs(), stepFlags.count(), 1);
        user.accept(Workload.of(session, step), opening);
      }
    }
  }

  /** A program feeds arrays, so reading a mapped file is no part of the call that is timed. */
  private static Map<String, Datum> loaded(Map<String, ? extends Datum> data) {
    Map<String, Datum> copies = new LinkedHashMap<>();
    data.forEach((name, datum) -> copies.put(name, datum.copy()));
    return copies;
  }

  private Map<String, ? extends Datum> batch(
      Model model, TrainingSession session, Console console) {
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

  private Map<String, Tensor> randomBatch(
      Model model, TrainingSession session, Benday benday, Console console) {
    Map<String, Shape> shapes =
        new BatchShapes(model, modelFlags, trainingFlags, console).forTraining(session, benday);
    RandomInputs random = new RandomInputs();
    Map<String, Tensor> batch = new LinkedHashMap<>();
    for (Slot input : modelFlags.inputs(model, session)) {
      if (input.required()) {
        Tensor data =
            random.make(input.withShape(shapes.getOrDefault(input.name(), input.shape())));
        batch.put(input.name(), InputFlags.forEachBatch(data, stepFlags.count()));
        console.note("'%s' is random %s".formatted(input.name(), data.type()));
      }
    }
    return batch;
  }
}
