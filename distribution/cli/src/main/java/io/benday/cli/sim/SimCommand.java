package io.benday.cli.sim;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import io.benday.device.Cost;
import io.benday.tensor.Tensor;
import io.benday.tile.ops.ElementwiseOptions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code benday sim broadcast}. */
@Command(
    description = {
      "Checks an element-wise broadcast on simulated tiles, and estimates its cycles.",
      "Example: benday sim broadcast --operation MUL --data-type half --dims 2,16,16 --dim 2"
          + " --tiles 16"
    })
public final class SimCommand extends Subcommand {
  private static final String BROADCAST = "broadcast";
  private static final String TRUTH = "true|false";

  @Parameters(paramLabel = BROADCAST, description = "The check to run.")
  String checkName = "";

  @Mixin BroadcastFlags flags = new BroadcastFlags();

  @Option(
      names = "--in-place",
      order = 10,
      arity = "1",
      paramLabel = TRUTH,
      description = "Write over the first operand. Default: true.")
  boolean inPlace = true;

  @Option(
      names = "--enable-optimisations",
      order = 11,
      arity = "1",
      paramLabel = TRUTH,
      description = "Look for broadcast vertices. Default: true.")
  boolean optimises = true;

  @Option(
      names = "--report",
      order = 12,
      arity = "0..1",
      paramLabel = TRUTH,
      description = "Split the cycles into sync, exchange and compute.")
  boolean reports;

  @Option(
      names = "--print",
      order = 13,
      arity = "0..1",
      paramLabel = TRUTH,
      description = "Print the tensors.")
  boolean prints;

  @Option(
      names = "--ignoreData",
      order = 14,
      arity = "0..1",
      paramLabel = TRUTH,
      description = "Only count cycles: upload nothing, and check nothing.")
  boolean ignoresData;

  @Option(names = "--device-type", order = 15, paramLabel = "NAME", description = "Has no effect.")
  String deviceType = "";

  public SimCommand(Host host, Console console) {
    super(host, console);
  }

  @Override
  public int execute() {
    require(checkName.equals(BROADCAST), "sim takes " + BROADCAST + ", not '" + checkName + "'");
    BroadcastCheck check = flags.check();
    BroadcastCheck.Run run =
        check.run(inPlace, ElementwiseOptions.DEFAULT.withVectorBroadcasts(optimises), ignoresData);
    Optional<String> difference = ignoresData ? Optional.empty() : check.difference(run.out());
    report(() -> document(check, run), () -> text(check, run, difference.isEmpty()));
    difference.ifPresent(where -> console.log("error: " + where));
    return difference.isEmpty() ? ExitStatus.DONE : ExitStatus.FAILED;
  }

  private Json document(BroadcastCheck check, BroadcastCheck.Run run) {
    Cost cost = run.trace().total();
    Json document =
        new Json()
            .with("cycles", cost.cycles())
            .with("exchangeBytes", cost.exchangeBytes())
            .with("vertices", cost.vertices())
            .with("elementsByTile", check.elementsByTile());
    if (reports) {
      document
          .with("syncCycles", cost.syncCycles())
          .with("exchangeCycles", cost.exchangeCycles())
          .with("computeCycles", cost.computeCycles());
    }
    return prints
        ? document.with("out", Arrays.stream(run.out().toDoubleArray()).boxed().toList())
        : document;
  }

  private String text(BroadcastCheck check, BroadcastCheck.Run run, boolean agrees) {
    Cost cost = run.trace().total();
    Columns lines = new Columns("");
    lines.row("result", ignoresData ? "not checked" : agrees ? "same as the host's" : "wrong");
    lines.row("tiles", spread(check.elementsByTile()));
    cost.vertices().forEach((kind, count) -> lines.row("vertices", count + " x " + kind));
    lines.row("exchange", Units.count(cost.exchangeBytes(), "byte"));
    lines.row("cycles", cost.cycles() + " (an estimate)");
    if (reports) {
      lines.row("  sync", cost.syncCycles());
      lines.row("  exchange", cost.exchangeCycles());
      lines.row("  compute", cost.computeCycles());
    }
    if (prints && !ignoresData) {
      lines.row("in", values(check.first())).row("in2", values(check.second()));
    }
    return (prints ? lines.row("out", values(run.out())) : lines).toString();
  }

  private static String spread(List<Long> elements) {
    long least = Collections.min(elements);
    long most = Collections.max(elements);
    return "%d x %s%s"
        .formatted(
            elements.size(), least == most ? "" : least + " to ", Units.count(most, "element"));
  }

  private static String values(Tensor tensor) {
    return LongStream.range(0, tensor.size())
        .mapToObj(tensor::format)
        .collect(Collectors.joining(", ", tensor.type() + " {", "}"));
  }
}
