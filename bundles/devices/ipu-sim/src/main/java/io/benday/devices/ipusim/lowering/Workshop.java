package io.benday.devices.ipusim.lowering;

import io.benday.device.InputLayout;
import io.benday.devices.ipusim.layout.Unwinder;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.plugin.Options;
import io.benday.tile.Target;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What all the programs of one plan are built with. */
final class Workshop {
  private final Forms forms;
  private final Options options;
  private final TileGraph graph;
  private final Unwinder unwinder;
  private final Residents residents;
  private final Labels labels = new Labels();
  private final HostWork host = new HostWork();
  private final Map<Node, Form> chosen = new HashMap<>();
  private final Map<String, InputLayout> inputLayouts = new LinkedHashMap<>();

  Workshop(Forms forms, Options options, Target target, Graph source, List<Node> schedule) {
    this.forms = forms;
    this.options = options;
    this.graph = new TileGraph(target);
    this.unwinder = new Unwinder(forms, schedule, source.updates(), options);
    this.residents = new Residents(this, source);
    source.inputs().forEach(input -> inputLayouts.put(input.name(), InputLayout.LINEAR));
  }

  Forms forms() {
    return forms;
  }

  Options options() {
    return options;
  }

  TileGraph graph() {
    return graph;
  }

  Labels labels() {
    return labels;
  }

  HostWork host() {
    return host;
  }

  Residents residents() {
    return residents;
  }

  Form formOf(Node node) {
    return chosen.computeIfAbsent(node, forms::of);
  }

  /** Returns the form of each node that has been asked about. */
  Map<Node, Form> chosenForms() {
    return Map.copyOf(chosen);
  }

  /** Returns a new tensor for a value, laid out for its readers. */
  TileTensor create(Value value, int ipu) {
    return createFor(value, value, ipu);
  }

  /** The same for a value that is a copy of another, whose layout it is reported as. */
  TileTensor createFor(Value original, Value copy, int ipu) {
    Unwinder.Created created = unwinder.create(copy, graph.onIpu(ipu), ipu);
    if (created.efficient()) {
      inputLayouts.replace(original.name(), InputLayout.EFFICIENT);
    }
    return created.tensor();
  }

  Map<String, InputLayout> inputLayouts() {
    return Collections.unmodifiableMap(inputLayouts);
  }
}
