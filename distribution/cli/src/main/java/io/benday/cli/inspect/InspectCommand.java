package io.benday.cli.inspect;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.Slot;
import io.benday.cli.flags.ModelFlags;
import io.benday.cli.flags.SessionFlags;
import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import io.benday.error.BendayException;
import io.benday.error.InvalidInputException;
import io.benday.error.InvalidModelException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Model;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import io.benday.tensor.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code benday inspect}. */
@Command(
    description = {
      "Shows a model's inputs, outputs, ops and weights, and everything unsupported.",
      "Where all input shapes are known, it also compiles the model and shows the planned memory."
          + " The exit status is 2 if the model cannot run."
    })
public final class InspectCommand extends Subcommand {
  /** What came of compiling: an error, or the planned peak if the shapes allow a plan. */
  private record Verdict(@Nullable BendayException error, @Nullable Long peakBytes) {}

  @Mixin public ModelFlags modelFlags = new ModelFlags();
  @Mixin public SessionFlags sessionFlags = new SessionFlags();

  public InspectCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() {
    SessionOptions options = sessionFlags.options();
    return inspect(modelFlags.read(), options);
  }

  public int inspect(Model model, SessionOptions options) {
    List<Slot> inputs = modelFlags.inputs(model).stream().filter(Slot::required).toList();
    Census census = Census.of(model.graph());
    List<String> unsupported = host.benday().unsupported(model);
    Verdict verdict = compile(model, inputs, options);
    report(
        () -> document(model, inputs, census, unsupported, verdict),
        () -> text(model, inputs, census, unsupported, verdict));
    if (verdict.error() != null) {
      throw verdict.error().at(modelFlags.file + " cannot run");
    }
    return ExitStatus.DONE;
  }

  private Verdict compile(Model model, List<Slot> inputs, SessionOptions options) {
    try (InferenceSession session = host.benday().inference(model, options)) {
      if (!inputs.stream().allMatch(input -> input.type().isStatic())) {
        return new Verdict(null, null);
      }
      Map<String, Shape> shapes =
          inputs.stream().collect(Collectors.toMap(Slot::name, Slot::shape));
      return new Verdict(null, session.prepare(shapes).peakBytes());
    } catch (InvalidModelException | UnsupportedModelException | InvalidInputException e) {
      return new Verdict(e, null);
    }
  }

  private static Json document(
      Model model, List<Slot> inputs, Census census, List<String> unsupported, Verdict verdict) {
    Json weights =
        new Json()
            .with("tensors", census.weights().size())
            .with("values", census.weightValues())
            .with("bytes", census.weightBytes());
    return new Json()
        .with("opsets", model.opsets())
        .with("metadata", model.metadata())
        .with("inputs", describe(inputs))
        .with("outputs", describe(Slot.outputsOf(model.graph())))
        .with("ops", census.opCounts())
        .with("weights", weights)
        .with("unsupported", unsupported)
        .with("runs", verdict.error() == null)
        .with("peakBytes", verdict.peakBytes());
  }

  private static List<Json> describe(List<Slot> slots) {
    return slots.stream().map(slot -> Json.describing(slot.name(), slot.type())).toList();
  }

  private static String text(
      Model model, List<Slot> inputs, Census census, List<String> unsupported, Verdict verdict) {
    StringJoiner text = new StringJoiner("\n");
    text.add(
        model.opsets().entrySet().stream()
            .map(opset -> opset.getKey() + " " + opset.getValue())
            .collect(Collectors.joining(", ", "opsets: ", "")));
    text.add(section("inputs", list(inputs)));
    text.add(section("outputs", list(Slot.outputsOf(model.graph()))));
    Columns ops = new Columns("  ").alignRight(1);
    census.opCounts().entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEach(op -> ops.row(op.getKey(), op.getValue()));
    text.add(section("ops, in " + Units.count(census.nodeCount(), "node"), ops));
    text.add(
        "weights: %s, %s, %s"
            .formatted(
                Units.count(census.weights().size(), "tensor"),
                Units.count(census.weightValues(), "value"),
                Units.bytes(census.weightBytes())));
    if (verdict.peakBytes() != null) {
      text.add("planned peak: " + Units.bytes(verdict.peakBytes()) + ", without weights");
    }
    Columns lacking = new Columns("  ");
    unsupported.forEach(lacking::row);
    return text.add(section("unsupported", lacking)).toString();
  }

  private static Columns list(List<Slot> slots) {
    Columns columns = new Columns("  ");
    slots.forEach(slot -> columns.row(slot.name(), slot.type()));
    return columns;
  }

  private static String section(String heading, Columns rows) {
    String body = rows.toString();
    return heading + (body.isEmpty() ? ": none" : ":\n" + body);
  }
}
