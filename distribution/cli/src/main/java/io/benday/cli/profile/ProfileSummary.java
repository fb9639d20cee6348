package io.benday.cli.profile;

import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import io.benday.device.Cost;
import io.benday.device.Simulation;
import io.benday.device.TileMemory;
import io.benday.session.Profile;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The headline figures of a profiled call, as {@code benday profile} prints them.
 *
 * @param call what was profiled: a run or a training step
 */
record ProfileSummary(
    String model,
    String device,
    String call,
    long peakBytes,
    Timeline timeline,
    Hotspots hotspots) {
  private static final int VERSION = 1;
  private static final int OPS_SHOWN = 8;

  Json toJson() {
    Json document =
        new Json()
            .with("version", VERSION)
            .with("model", model)
            .with("device", device)
            .with("call", call)
            .with("estimated", timeline.isEstimated())
            .with("ms", Units.millis(timeline.nanos(timeline.end())))
            .with("peakBytes", peakBytes)
            .with("nodes", nodes())
            .with("plainNodes", hotspots.nodesOn(Profile.PLAIN))
            .with("hostNodes", hotspots.nodesOn(Profile.HOST));
    timeline.simulation().ifPresent(simulation -> document.with("simulation", json(simulation)));
    return hotspots.addTo(document);
  }

  private long nodes() {
    return hotspots.byNode().stream().filter(spot -> spot.subject().role().isPresent()).count();
  }

  private Json json(Simulation simulation) {
    Simulation.Machine machine = simulation.machine();
    int number = fullestTile(simulation);
    TileMemory fullest = simulation.tiles().get(number);
    Cost total = timeline.total();
    return new Json()
        .with("machine", machine.name())
        .with("ipus", machine.ipus())
        .with("tilesPerIpu", machine.tilesPerIpu())
        .with("bytesPerTile", machine.bytesPerTile())
        .with("clockHertz", machine.clockHertz())
        .with("steps", simulation.steps().size())
        .with("cycles", simulation.cycles())
        .with("syncCycles", total.syncCycles())
        .with("exchangeCycles", total.exchangeCycles())
        .with("computeCycles", total.computeCycles())
        .with("busyTileCycles", total.busyTileCycles())
        .with("exchangeBytes", total.exchangeBytes())
        .with("linkBytes", total.linkBytes())
        .with("hostBytes", total.hostBytes())
        .with("vertices", total.vertices())
        .with(
            "fullestTile",
            new Json()
                .with("ipu", number / machine.tilesPerIpu())
                .with("tile", number % machine.tilesPerIpu())
                .with("bytes", fullest.peak())
                .with("codeBytes", fullest.code())
                .with("alwaysLiveBytes", fullest.alwaysLive())
                .with("temporaryBytes", fullest.temporary()));
  }

  private static int fullestTile(Simulation simulation) {
    List<TileMemory> tiles = simulation.tiles();
    return IntStream.range(0, tiles.size())
        .boxed()
        .max(Comparator.comparingLong(tile -> tiles.get(tile).peak()))
        .orElseThrow();
  }

  @Override
  public String toString() {
    Columns figures = new Columns("  ");
    String time = Units.duration(timeline.nanos(timeline.end()));
    timeline
        .simulation()
        .ifPresentOrElse(
            simulation -> addRows(simulation, time, figures),
            () -> figures.row("time", time).row("nodes", share(Profile.PLAIN, "on plain kernels")));
    figures.row("planned peak", Units.bytes(peakBytes) + ", without weights");
    return "one %s of %s on %s:\n%s\n%stime by op and kernel:\n%s"
        .formatted(
            call,
            model,
            device,
            figures,
            timeline.isEstimated() ? "estimated " : "",
            hotspots.kernels(OPS_SHOWN));
  }

  private void addRows(Simulation simulation, String time, Columns figures) {
    Simulation.Machine machine = simulation.machine();
    Cost total = timeline.total();
    long fullest = simulation.tiles().get(fullestTile(simulation)).peak();
    figures
        .row(
            "machine",
            "%s, %s of %s"
                .formatted(
                    machine.name(),
                    Units.count(machine.ipus(), "IPU"),
                    Units.count(machine.tilesPerIpu(), "tile")))
        .row("estimated time", Units.count(simulation.cycles(), "cycle") + ", " + time)
        .row(
            "of all steps",
            "%s sync, %s exchange, %s compute"
                .formatted(
                    Units.percent(total.syncCycles(), total.cycles()),
                    Units.percent(total.exchangeCycles(), total.cycles()),
                    Units.percent(total.computeCycles(), total.cycles())))
        .row(
            "moved",
            "%s between tiles, %s of it between IPUs; %s to and from the host"
                .formatted(
                    Units.bytes(total.exchangeBytes()),
                    Units.bytes(total.linkBytes()),
                    Units.bytes(total.hostBytes())))
        .row("nodes", share(Profile.HOST, "on the host"))
        .row(
            "fullest tile",
            "%s of %s (%s)"
                .formatted(
                    Units.bytes(fullest),
                    Units.bytes(machine.bytesPerTile()),
                    Units.percent(fullest, machine.bytesPerTile())));
  }

  private String share(String kernel, String where) {
    int count = hotspots.nodesOn(kernel);
    return "%d, %s of them %s".formatted(nodes(), count == 0 ? "none" : count, where);
  }
}
