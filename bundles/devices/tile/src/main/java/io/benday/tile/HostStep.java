package io.benday.tile;

import io.benday.device.Cost;
import io.benday.error.InvalidInputException;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** A step in which no tile computes or exchanges with another. */
record HostStep(String name, Footprint footprint, List<Cost> costs, BiConsumer<Memory, Host> action)
    implements Step {
  static HostStep fromHost(TileGraph graph, String stream, TileTensor tensor) {
    Access access = new Access(graph.own(tensor));
    Footprint footprint = involving(graph, access);
    String name = "from host: " + stream;
    footprint.writes(name, List.of(tensor));
    TensorType type = tensor.type();
    return new HostStep(
        name,
        footprint,
        transfer(graph, access),
        (memory, host) ->
            access.write(memory, fitting(host.send(stream), type, "stream '" + stream + "'")));
  }

  static HostStep toHost(TileGraph graph, TileTensor tensor, String stream) {
    Access access = new Access(graph.own(tensor));
    Shape shape = tensor.shape();
    return new HostStep(
        "to host: " + stream,
        reading(graph, access),
        transfer(graph, access),
        (memory, host) -> host.receive(stream, access.read(memory).reshape(shape)));
  }

  static HostStep print(TileGraph graph, String title, TileTensor tensor) {
    Access access = new Access(graph.own(tensor));
    Shape shape = tensor.shape();
    return new HostStep(
        "print " + title,
        reading(graph, access),
        List.of(),
        (memory, host) -> host.print(title, access.read(memory).reshape(shape)));
  }

  static HostStep call(TileGraph graph, String name) {
    return new HostStep(
        name, new Footprint(graph.target()), List.of(), (_, host) -> host.call(name));
  }

  static HostStep discard(TileGraph graph, TileTensor tensor) {
    Footprint footprint = new Footprint(graph.target());
    Coverage.of(graph.own(tensor)).variables().stream()
        .filter(variable -> variable.data == null)
        .forEach(footprint.overwritten::add);
    return new HostStep("discard", footprint, List.of(), (_, _) -> {});
  }

  /** Returns data that can fill a tensor of a type. */
  static Tensor fitting(Tensor data, TensorType type, String what) {
    if (data.dataType() != type.dataType() || data.size() != type.shape().size()) {
      throw new InvalidInputException(what + " needs " + type + ", but is given " + data.type());
    }
    return data;
  }

  private static Footprint reading(TileGraph graph, Access access) {
    Footprint footprint = involving(graph, access);
    footprint.reads(access);
    return footprint;
  }

  private static Footprint involving(TileGraph graph, Access access) {
    Footprint footprint = new Footprint(graph.target());
    IntStream.range(0, access.pieceCount()).map(access::tileOf).forEach(footprint::involve);
    return footprint;
  }

  private static List<Cost> transfer(TileGraph graph, Access access) {
    long cycles = ExchangeModel.hostCycles(graph.target(), access.bytes());
    return access.size == 0
        ? List.of()
        : List.of(
            new Cost(
                ExchangeModel.SYNC_CYCLES,
                cycles,
                0,
                0,
                0,
                access.bytes(),
                0,
                Collections.emptySortedMap()));
  }

  @Override
  public void run(Memory memory, Host host) {
    action.accept(memory, host);
  }
}
