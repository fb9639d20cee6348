package io.benday.cli.inspect;

import io.benday.cli.terminal.Columns;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Value;
import io.benday.remote.RemoteBuffer;
import io.benday.session.Ir;
import io.benday.session.PreparedPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code benday compile} prints: the schedule, the remote buffers and the planned memory. */
record Listing(Ir ir, PreparedPlan plan) {
  /** A merged transfer may have hundreds of operands, and would widen every row. */
  private static final int VALUES_SHOWN = 4;

  /** With accumulation, the update's nodes follow those of a micro-batch. */
  Json toJson() {
    List<Json> schedule = new ArrayList<>(describe(ir));
    ir.update().ifPresent(update -> schedule.addAll(describe(update)));
    Json buffers = new Json();
    plan.remoteBuffers().forEach((id, buffer) -> buffers.with(id.toString(), describe(id, buffer)));
    Json document = new Json().with("schedule", schedule);
    layouts().ifPresent(layouts -> document.with("inputLayouts", layouts));
    return document.with("remoteBuffers", buffers).with("peakBytes", plan.peakBytes());
  }

  private Optional<Map<String, String>> layouts() {
    return plan.inputLayouts()
        .map(
            layouts -> {
              Map<String, String> names = new TreeMap<>();
              layouts.forEach((input, it) -> names.put(input, it.name().toLowerCase(Locale.ROOT)));
              return names;
            });
  }

  private static List<Node> listed(Ir ir) {
    return ir.schedule().stream().filter(node -> !node.is("Constant")).toList();
  }

  private List<Json> describe(Ir ir) {
    Set<Node> fromLoss = ir.nodesFromLoss();
    return listed(ir).stream().map(node -> describe(node, fromLoss.contains(node))).toList();
  }

  private Json describe(Node node, boolean fromLoss) {
    return new Json()
        .with("type", node.typeName())
        .with("ipu", orNull(node.settings().ipu()))
        .with("stage", orNull(node.settings().stage()))
        .with("recompute", node.settings().role() == Role.RECOMPUTED)
        .with("fromLoss", fromLoss)
        .with("onHost", plan.runsOnHost(node))
        .with("role", roleOf(node))
        .with("inputs", node.reads().stream().map(Value::name).toList())
        .with(
            "outputs",
            node.outputs().stream().map(it -> Json.describing(it.name(), it.type())).toList());
  }

  private static Json describe(int id, RemoteBuffer buffer) {
    return Json.describing(RemoteBuffer.nameOf(id), buffer.type())
        .with("entries", buffer.entries())
        .with("landingPads", buffer.landingPads())
        .with("holds", buffer.holds().orElse(null));
  }

  private static @Nullable Integer orNull(OptionalInt number) {
    return number.isPresent() ? number.getAsInt() : null;
  }

  private static String roleOf(Node node) {
    return node.settings().role().name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n");
    text.add(table(ir.update().isPresent() ? "each micro-batch" : "schedule", ir));
    ir.update().ifPresent(update -> text.add(table("then the update", update)));
    Map<String, String> layouts = layouts().orElse(Map.of());
    if (!layouts.isEmpty()) {
      Columns inputs = new Columns("  ");
      layouts.forEach((input, layout) -> inputs.row(Units.printable(input), layout));
      text.add("input layouts:\n" + inputs);
    }
    if (!plan.remoteBuffers().isEmpty()) {
      Columns buffers = new Columns("  ").row("buffer", "type", "entries", "landing pads", "holds");
      plan.remoteBuffers()
          .forEach(
              (id, buffer) ->
                  buffers.row(
                      RemoteBuffer.nameOf(id),
                      buffer.type(),
                      buffer.entries(),
                      buffer.landingPads(),
                      buffer.holds().orElse("")));
      text.add("remote buffers:\n" + buffers);
    }
    return text.add("planned peak: " + Units.bytes(plan.peakBytes()) + ", without weights")
        .toString();
  }

  /** A column is left out where no node has anything to put in it. */
  private String table(String heading, Ir ir) {
    List<Node> nodes = listed(ir);
    List<Boolean> shown =
        List.of(
            true,
            nodes.stream().anyMatch(node -> node.settings().ipu().isPresent()),
            nodes.stream().anyMatch(node -> node.settings().stage().isPresent()),
            nodes.stream().anyMatch(node -> node.settings().role() != Role.FORWARD),
            nodes.stream().anyMatch(plan::runsOnHost),
            true,
            true);
    Columns table = new Columns("  ").alignRight(0);
    table.row(only(shown, "#", "ipu", "stage", "role", "runs on", "op", "outputs <- inputs"));
    for (int index = 0; index < nodes.size(); index++) {
      Node node = nodes.get(index);
      table.row(
          only(
              shown,
              index,
              cell(node.settings().ipu()),
              cell(node.settings().stage()),
              roleOf(node),
              plan.runsOnHost(node) ? "host" : "tiles",
              node.typeName(),
              operands(node)));
    }
    String title = heading + ", " + Units.count(nodes.size(), "node");
    return nodes.isEmpty() ? title : title + ":\n" + table;
  }

  private static Object[] only(List<Boolean> shown, Object... cells) {
    List<Object> kept = new ArrayList<>();
    for (int column = 0; column < cells.length; column++) {
      if (shown.get(column)) {
        kept.add(cells[column]);
      }
    }
    return kept.toArray();
  }

  private static String cell(OptionalInt number) {
    return number.isPresent() ? Integer.toString(number.getAsInt()) : "-";
  }

  private static String operands(Node node) {
    String outputs = abridged(node.outputs().stream().map(Value::toString).toList());
    String inputs = abridged(node.reads().stream().map(Value::name).toList());
    return (inputs.isEmpty() ? outputs : outputs + " <- " + inputs).strip();
  }

  private static String abridged(List<String> items) {
    String rest =
        items.size() > VALUES_SHOWN ? " and " + (items.size() - VALUES_SHOWN) + " more" : "";
    return items.stream()
        .limit(VALUES_SHOWN)
        .map(Units::printable)
        .collect(Collectors.joining(", ", "", rest));
  }
}
