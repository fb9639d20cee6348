package io.benday.cli.flags;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.files.Slot;
import io.benday.error.InvalidInputException;
import io.benday.ir.Model;
import io.benday.onnx.Onnx;
import io.benday.session.TrainingSession;
import io.benday.session.ValueInfo;
import io.benday.tensor.Shape;
import io.benday.tensor.TensorType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The model that a command works on, and the shapes that the user fixes for its inputs. */
public final class ModelFlags {
  @Parameters(index = "0", paramLabel = "MODEL", description = "An ONNX file.")
  public Path file = Path.of("");

  @Option(
      names = "--shape",
      order = 60,
      paramLabel = "NAME=1x128",
      description = "Fix an input's shape; its data, if any, is reshaped to that. Repeatable.")
  public List<String> shapeTexts = new ArrayList<>();

  public Model read() {
    return Onnx.read(file);
  }

  /** Returns the model's inputs, with the shapes given in place of those that it declares. */
  public List<Slot> inputs(Model model) {
    Map<String, Shape> shapes = shapes(model);
    return Slot.inputsOf(model.graph()).stream()
        .map(input -> input.withShape(shapes.getOrDefault(input.name(), input.shape())))
        .toList();
  }

  /** Returns the model's inputs, and after them the label if the session needs one. */
  public List<Slot> inputs(Model model, TrainingSession session) {
    List<Slot> slots = new ArrayList<>(inputs(model));
    for (ValueInfo input : session.inputs()) {
      if (slots.stream().noneMatch(slot -> slot.name().equals(input.name()))) {
        slots.add(new Slot(input.name(), input.type(), true));
      }
    }
    return slots;
  }

  /** Returns the shapes given, each checked against what the model declares. */
  public Map<String, Shape> shapes(Model model) {
    Map<String, Shape> shapes = new LinkedHashMap<>();
    for (String text : shapeTexts) {
      try {
        require(text.matches(".+=(\\d{1,18}([x,]\\d{1,18})*)?"), "write it like NAME=1x128");
        int split = text.lastIndexOf('=');
        Slot input = Slot.named(text.substring(0, split), Slot.inputsOf(model.graph()));
        Shape shape = parse(text.substring(split + 1));
        require(
            input.type() instanceof TensorType && input.shape().isCompatibleWith(shape),
            "the model declares that input as " + input.type());
        shapes.put(input.name(), shape);
      } catch (InvalidInputException e) {
        throw e.at("--shape " + text);
      }
    }
    return shapes;
  }

  private static Shape parse(String dims) {
    return dims.isEmpty()
        ? Shape.SCALAR
        : Shape.of(Arrays.stream(dims.split("[x,]", -1)).mapToLong(Long::parseLong).toArray());
  }
}
