package io.benday.cli.shell;

import static io.benday.cli.command.Checks.require;

import io.benday.cli.command.ExitStatus;
import io.benday.cli.command.Failure;
import io.benday.cli.command.Host;
import io.benday.cli.command.Subcommand;
import io.benday.cli.files.Slot;
import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Json;
import io.benday.error.BendayException;
import io.benday.plugin.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The shell's commands on devices. */
final class ShellDevices {
  private ShellDevices() {}

  private static List<String> modelsOn(String device, Workbench bench) {
    return bench.models().stream()
        .filter(model -> model.device().equals(device))
        .map(model -> model.name)
        .toList();
  }

  @Command(description = "Lists the devices. A * marks the one that new models go to.")
  static final class Devices extends Subcommand {
    private final Workbench bench;

    Devices(Host host, Console console, Workbench bench) {
      super(host, console);
      this.bench = bench;
    }

    @Override
    public int execute() {
      List<Json> document = new ArrayList<>();
      Columns table = new Columns("").row("  DEVICE", "BUNDLE", "MODELS");
      for (Map.Entry<String, Origin> device : Workbench.devices(host.benday()).entrySet()) {
        String name = device.getKey();
        String bundle = device.getValue().bundle();
        List<String> models = modelsOn(name, bench);
        boolean isDefault = name.equals(bench.device);
        table.row((isDefault ? "* " : "  ") + name, bundle, String.join(" ", models));
        document.add(
            new Json()
                .with("name", name)
                .with("bundle", bundle)
                .with("default", isDefault)
                .with("models", models));
      }
      report(() -> document, table::toString);
      return ExitStatus.DONE;
    }
  }

  @Command(description = "Moves models to a device, with their weights and optimizer state.")
  static final class Move extends Subcommand {
    @Parameters(index = "0", paramLabel = "DEVICE", description = "One that 'devices' lists.")
    String device = "";

    @Parameters(
        index = "1..*",
        paramLabel = "NAME",
        description = "The models to move. Default: all, and those that are loaded later too.")
    List<String> names = new ArrayList<>();

    private final Workbench bench;

    Move(Host host, Console console, Workbench bench) {
      super(host, console);
      this.bench = bench;
    }

    @Override
    public int execute() {
      Set<String> devices = Workbench.devices(host.benday()).keySet();
      require(
          devices.contains(device),
          "there is no device '%s'; there are %s".formatted(device, Slot.quoted(devices)));
      List<LoadedModel> models =
          names.isEmpty() ? bench.models() : names.stream().map(bench::named).toList();
      int status = ExitStatus.DONE;
      for (LoadedModel model : models) {
        status = Math.max(status, move(model));
      }
      if (names.isEmpty()) {
        bench.device = device;
      }
      List<String> there = modelsOn(device, bench);
      report(
          () -> new Json().with("name", device).with("models", there),
          () ->
              "on " + device + ": " + (there.isEmpty() ? "no model yet" : String.join(" ", there)));
      return status;
    }

    /** A model that cannot move does not hold back the others. */
    private int move(LoadedModel model) {
      try {
        model.moveTo(device);
        return ExitStatus.DONE;
      } catch (BendayException e) {
        Failure failure = Failure.of(e);
        console.log(
            "error: '%s' stays on %s: %s".formatted(model.name, model.device(), failure.message()));
        trace(failure);
        return failure.status();
      }
    }
  }
}
