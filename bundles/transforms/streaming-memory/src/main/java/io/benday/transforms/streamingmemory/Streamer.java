package io.benday.transforms.streamingmemory;

import io.benday.internal.compiler.TensorLocations;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.pass.Compilation;
import io.benday.remote.RemoteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks one graph's schedule, and puts the loads and stores of off-chip tensors into it. */
final class Streamer {
  /** A tensor is loaded once for each pass, IPU and stage that reads it. */
  private record Need(Value tensor, Settings place) {}

  private final Compilation compilation;
  private final Graph graph;
  private final Set<Value> offChip = new HashSet<>();
  private final Map<Value, Integer> bufferIds = new HashMap<>();
  private final Map<Need, Value> loaded = new HashMap<>();
  private int nextBufferId;

  /** The end of the chain of constraints that holds the transfers in their places. */
  private @Nullable Node last;

  Streamer(Compilation compilation, TensorLocations locations) {
    this.compilation = compilation;
    this.graph = compilation.graph();
    for (Value source : graph.sources()) {
      if (source.kind() != Value.Kind.INPUT
          && source.initializer().isPresent()
          && locations.isOffChip(source.name(), source.tensorType())) {
        offChip.add(source);
      }
    }
    SortedMap<Integer, RemoteBuffer> taken = RemoteBuffer.usedBy(graph);
    taken.forEach(
        (id, buffer) -> buffer.holds().ifPresent(name -> bufferIds.put(graph.value(name), id)));
    nextBufferId = taken.isEmpty() ? 0 : taken.lastKey() + 1;
  }

  void stream() {
    if (offChip.isEmpty()) {
      return;
    }
    loadExported();
    List<Node> schedule = Scheduler.schedule(graph);
    Map<Node, List<Graph.Update>> stores = storesAfter(schedule);
    Node previous = null;
    for (Node node : schedule) {
      List<Node> loads = loadFor(node);
      List<Graph.Update> due = stores.getOrDefault(node, List.of());
      if (previous != null && !loads.isEmpty()) {
        append(previous);
      }
      loads.forEach(this::append);
      if (!loads.isEmpty() || !due.isEmpty() || (last != null && Transfer.isExchange(last))) {
        append(node);
      }
      due.forEach(update -> append(store(update)));
      previous = due.isEmpty() ? node : last;
    }
  }

  /** An output or an update that names a tensor itself means its data from before any store. */
  private void loadExported() {
    for (Value source : graph.sources()) {
      if (offChip.contains(source) && source.isExported() && source.constant().isEmpty()) {
        List<Value.Use> uses = List.copyOf(source.uses());
        Settings reader = uses.isEmpty() ? Settings.DEFAULT : uses.getFirst().node().settings();
        Node load = load(source, reader);
        graph.replaceUses(source, load.output(0));
        load.setInput(0, source);
        uses.forEach(use -> use.node().setInput(use.index(), source));
      }
    }
  }

  /** A store waits for its data, and for the last reader of the data that it replaces. */
  private Map<Node, List<Graph.Update>> storesAfter(List<Node> schedule) {
    Map<Node, Integer> positions = new HashMap<>();
    schedule.forEach(node -> positions.put(node, positions.size()));
    Map<Node, List<Graph.Update>> stores = new HashMap<>();
    for (Graph.Update update : graph.updates()) {
      if (offChip.contains(update.target())) {
        Optional<Node> after =
            Stream.concat(
                    update.value().producer().stream(),
                    update.target().uses().stream().map(Value.Use::node))
                .max(Comparator.comparingInt(node -> positions.getOrDefault(node, 0)));
        after.ifPresentOrElse(
            node -> stores.computeIfAbsent(node, _ -> new ArrayList<>()).add(update),
            () -> store(update));
      }
    }
    return stores;
  }

  /** Makes a node read loaded copies, and returns the loads that it is the first to need. */
  private List<Node> loadFor(Node reader) {
    List<Node> loads = new ArrayList<>();
    Settings place = reader.settings().placeFor(reader.settings().role());
    for (Operand operand : Operand.toLoad(reader, offChip, compilation.ops())) {
      Need need = new Need(operand.value(), place);
      Value copy = loaded.get(need);
      if (copy == null) {
        loads.add(load(operand.value(), place));
        copy = loads.getLast().output(0);
        loaded.put(need, copy);
      }
      reader.setInput(operand.index(), copy);
    }
    return loads;
  }

  private Node load(Value tensor, Settings place) {
    Node load = transfer(Transfer.Kind.REMOTE_LOAD, tensor, tensor, place);
    load.output(0).setType(tensor.type());
    return load;
  }

  private Node store(Graph.Update update) {
    Settings place =
        update
            .value()
            .producer()
            .or(() -> update.target().uses().stream().map(Value.Use::node).findFirst())
            .map(Node::settings)
            .orElse(Settings.DEFAULT);
    graph.removeUpdate(update.target());
    return transfer(Transfer.Kind.REMOTE_STORE, update.target(), update.value(), place);
  }

  private Node transfer(Transfer.Kind kind, Value tensor, Value input, Settings place) {
    int id = bufferIds.computeIfAbsent(tensor, _ -> nextBufferId++);
    Attributes attributes =
        Attributes.NONE.with(Transfer.BUFFER, id).with(Transfer.HOLDS, tensor.name());
    List<String> outputs =
        kind == Transfer.Kind.REMOTE_LOAD
            ? List.of(graph.freshName("Loaded___" + tensor.name()))
            : List.of();
    Node node = graph.addNode(kind.op(), attributes, List.of(input), outputs);
    node.setSettings(place.placeFor(place.role()));
    return node;
  }

  /** Stages run apart from each other, so the chain breaks between them. */
  private void append(Node node) {
    if (last != null
        && !last.equals(node)
        && last.settings().stage().equals(node.settings().stage())) {
      graph.constrain(last, node);
    }
    last = node;
  }
}
