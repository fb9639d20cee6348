package io.benday.devices.ipusim.lowering;

import io.benday.internal.compiler.Placement;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.ElementMap;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.TileKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers a run of nodes, one after another, each by its {@link Form}. */
final class NodeLowering {
  private final Workshop workshop;
  private final Values values;
  private final Transfers transfers;

  NodeLowering(Workshop workshop, Values values) {
    this.workshop = workshop;
    this.values = values;
    this.transfers = new Transfers(workshop, values);
  }

  /** Adds the steps that fetch a node's operands and then its own, and binds its outputs. */
  void lower(Node node, Sequence program) {
    switch (workshop.formOf(node)) {
      case Form.ByKernel(TileKernel kernel) ->
          new NodeGrowth(workshop, values, node, program).grow(kernel);
      case Form.Viewing(List<ElementMap> maps) -> view(node, maps, program);
      case Form.Assembling(List<ElementMap> placements) -> assemble(node, placements, program);
      case Form.Rearranging _ -> rearrange(node, program);
      case Form.BetweenIpus _ -> copyBetweenIpus(node, program);
      case Form.AmongReplicas _ -> new Collective(workshop, node).lower(values, program);
      case Form.Zeros _ -> {}
      case Form.Transferring _ -> transfers.lower(node, program);
      case Form.OnHost _ -> runOnHost(node, program);
    }
    node.reads().forEach(values.aliases()::noteRead);
  }

  private void view(Node node, List<ElementMap> maps, Sequence program) {
    int ipu = Placement.Site.of(node).ipu();
    Aliases.Held source = values.held(node.input(0), ipu, program);
    for (int output = 0; output < maps.size(); output++) {
      TileTensor view = source.tensor().view(maps.get(output));
      values.aliases().join(source, values.bind(node.output(output), ipu, view));
    }
  }

  private void assemble(Node node, List<ElementMap> placements, Sequence program) {
    int ipu = Placement.Site.of(node).ipu();
    List<Aliases.Held> parts =
        IntStream.range(0, placements.size())
            .mapToObj(input -> values.held(node.input(input), ipu, program))
            .toList();
    TileTensor whole =
        Assemblies.assemble(
            workshop.forms().ops(),
            workshop.graph().onIpu(ipu),
            node,
            placements,
            parts.stream().map(Aliases.Held::tensor).toList());
    Aliases.Held held = values.bind(node.output(0), ipu, whole);
    parts.forEach(part -> values.aliases().join(held, part));
  }

  private void rearrange(Node node, Sequence program) {
    int ipu = Placement.Site.of(node).ipu();
    Aliases.Held source = values.held(node.input(0), ipu, program);
    TileGraph graph = workshop.graph().onIpu(ipu);
    TileTensor view = Rearrangements.view(workshop.forms().ops(), graph, node, source.tensor());
    values.aliases().join(source, values.bind(node.output(0), ipu, view));
  }

  private void copyBetweenIpus(Node node, Sequence program) {
    int destination = (int) node.attributes().getInt(Placement.DESTINATION);
    List<TileTensor> sources = new ArrayList<>();
    List<TileTensor> copies = new ArrayList<>();
    for (int index = 0; index < node.inputCount(); index++) {
      Value output = node.output(index);
      int ipu = Placement.ipuReading(new Value.Use(node, index));
      sources.add(values.tensor(node.input(index), ipu, program));
      copies.add(
          workshop
              .graph()
              .onIpu(destination)
              .addClone(output.name(), output.dataType(), sources.getLast()));
      values.bind(output, destination, copies.getLast());
    }
    program.add(workshop.labels().around(node, Program.copy(sources, copies)));
  }

  private void runOnHost(Node node, Sequence program) {
    Sequence downloads = new Sequence();
    node.reads().forEach(read -> values.bringToHost(read, downloads));
    List<Value> dead =
        node.reads().stream()
            .filter(read -> !read.isExported() && values.aliases().readsLeft(read) == 1)
            .toList();
    program.add(workshop.labels().around(node, downloads));
    // The call has no label, since the evaluator's errors name the node already.
    program.add(workshop.host().call(node + " on the host", memory -> memory.evaluate(node, dead)));
    node.outputs().forEach(values::bindOnHost);
  }
}
