package io.benday.cli.train;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.files.Slot;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.terminal.Console;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out the shapes of one batch from the model and the flags, where no data gives them. */
public record BatchShapes(
    Model model, ModelFlags modelFlags, TrainingFlags flags, Console console) {
  public Map<String, Shape> forInference() {
    return microBatch(1, 1);
  }

  /** Returns the shapes of a whole batch, as a step takes it: the label's too. */
  public Map<String, Shape> forTraining(TrainingSession session, Benday benday) {
    int parts = flags.parts();
    Map<String, Shape> shapes = microBatch(TrainingFlags.DEFAULT_BATCH_SIZE, parts);
    List<Slot> declared = Slot.inputsOf(model.graph());
    Map<String, Long> declaredRows = new LinkedHashMap<>();
    declared.forEach(slot -> declaredRows.put(slot.name(), rowsOf(slot.shape())));
    for (Slot label : modelFlags.inputs(model, session)) {
      if (declaredRows.putIfAbsent(label.name(), rowsOf(label.shape())) == null) {
        shapes.put(label.name(), labelShape(label, shapes, session, benday));
      }
    }
    lead()
        .ifPresent(
            lead -> {
              long rows = rowsOf(shapes.getOrDefault(lead.name(), Shape.SCALAR));
              long fixed = declaredRows.getOrDefault(lead.name(), Shape.UNKNOWN);
              shapes.replaceAll(
                  (name, shape) -> {
                    long own = declaredRows.getOrDefault(name, Shape.UNKNOWN);
                    boolean isCut = rowsOf(shape) == rows && (own == Shape.UNKNOWN || own == fixed);
                    return isCut ? shape.withDim(0, rows * parts) : shape;
                  });
            });
    return shapes;
  }

  /** A first dimension that the model or --shape fixes is that of a micro-batch, as in train. */
  private Map<String, Shape> microBatch(int usualBatchSize, int parts) {
    long fixed = lead().map(lead -> rowsOf(lead.shape())).orElse(Shape.UNKNOWN);
    long rows = fixed;
    if (fixed == Shape.UNKNOWN) {
      rows = Math.ceilDiv(flags.batchSize().orElse(usualBatchSize), parts);
    } else {
      flags.requireBatchSizeFits(fixed);
    }
    Map<String, Shape> given = modelFlags.shapes(model);
    Map<String, Shape> shapes = new LinkedHashMap<>();
    for (Slot input : modelFlags.inputs(model)) {
      if (input.type() instanceof TensorType
          && (input.required() || given.containsKey(input.name()))) {
        shapes.put(input.name(), filled(input, rows));
      }
    }
    return shapes;
  }

  private Shape filled(Slot input, long rows) {
    Shape declared = input.shape();
    require(
        declared.isRanked(),
        "the model states no shape for '%1$s'; give one with --shape %1$s=1x128"
            .formatted(input.name()));
    long[] dims = declared.dimsOrUnknown();
    boolean guessed =
        Arrays.stream(dims)
            .skip(flags.batchSize().isPresent() ? 1 : 0)
            .anyMatch(dim -> dim == Shape.UNKNOWN);
    Arrays.setAll(dims, axis -> dims[axis] != Shape.UNKNOWN ? dims[axis] : axis == 0 ? rows : 1);
    if (guessed) {
      console.note(
          "'%s' is compiled as %s; --shape and --batch-size set its open dimensions"
              .formatted(input.name(), Shape.of(dims)));
    }
    return Shape.of(dims);
  }

  /** Returns the first input that has an axis, which says how many rows there are. */
  private Optional<Slot> lead() {
    return modelFlags.inputs(model).stream()
        .filter(slot -> slot.required() && slot.shape().isRanked() && slot.shape().rank() > 0)
        .findFirst();
  }

  private Shape labelShape(
      Slot label, Map<String, Shape> inputs, TrainingSession session, Benday benday) {
    if (label.type().isStatic()) {
      return label.shape();
    }
    SessionOptions plain = SessionOptions.defaults().withDevice(session.deviceName());
    ValueType first =
        benday.prepare(model, plain, inputs).graph().outputs().getFirst().value().type();
    require(
        first instanceof TensorType && first.isStatic(),
        "the shape of label '%s' follows from data, as the model's first output is %s"
            .formatted(label.name(), first));
    Shape output = ((TensorType) first).shape();
    if (flags.lossFlags.classLabel(session).isEmpty()) {
      return output;
    }
    int classes = output.axis(session.hasClassesLast() ? -1 : 1);
    return output.slice(0, classes).concat(output.slice(classes + 1, output.rank()));
  }

  private static long rowsOf(Shape shape) {
    return shape.isRanked() && shape.rank() > 0 ? shape.dimOrUnknown(0) : Shape.UNKNOWN;
  }
}
