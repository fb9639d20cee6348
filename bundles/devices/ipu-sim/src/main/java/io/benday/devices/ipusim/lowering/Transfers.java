package io.benday.devices.ipusim.lowering;

import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.Tensor;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Lowers the exchange ops. A remote buffer's data passes through a landing pad, and the transfers
 * of one node share the exchanges that fill and empty their pads.
 */
final class Transfers {
  private record Pad(int buffer, int ipu, boolean second) {}

  private final Workshop workshop;
  private final Values values;
  private final Map<Pad, TileTensor> pads = new HashMap<>();

  Transfers(Workshop workshop, Values values) {
    this.workshop = workshop;
    this.values = values;
  }

  void lower(Node node, Sequence program) {
    List<Transfer> transfers = Transfer.of(node);
    int ipu = Placement.Site.of(node).ipu();
    Set<Integer> loaded =
        transfers.stream()
            .filter(transfer -> transfer.kind() == Transfer.Kind.REMOTE_LOAD)
            .map(Transfer::buffer)
            .collect(Collectors.toSet());
    Batch batch = new Batch(node, ipu);
    for (Transfer transfer : transfers) {
      boolean stores = transfer.kind() == Transfer.Kind.REMOTE_STORE;
      Pad pad = new Pad(transfer.buffer(), ipu, stores && loaded.contains(transfer.buffer()));
      if (transfer.kind().isRemote() && !batch.padsInUse.add(pad)) {
        batch.finish(program);
        batch = new Batch(node, ipu);
        batch.padsInUse.add(pad);
      }
      if (transfer.indexed()) {
        values.bringToHost(node.input(transfer.input() + 1), batch.streams);
      }
      switch (transfer.kind()) {
        case REMOTE_LOAD -> batch.load(transfer, pad);
        case REMOTE_STORE -> batch.store(transfer, pad, program);
        case HOST_LOAD -> batch.hostLoad(transfer);
        case HOST_STORE -> batch.hostStore(transfer, program);
      }
    }
    batch.finish(program);
  }

  /** Transfers that need no pad twice. */
  private final class Batch {
    final Set<Pad> padsInUse = new HashSet<>();
    final Sequence streams = new Sequence();

    private final Node node;
    private final int ipu;
    private final List<TileTensor> stored = new ArrayList<>();
    private final List<TileTensor> storePads = new ArrayList<>();
    private final List<TileTensor> loadPads = new ArrayList<>();
    private final List<TileTensor> loaded = new ArrayList<>();

    Batch(Node node, int ipu) {
      this.node = node;
      this.ipu = ipu;
    }

    void load(Transfer transfer, Pad pad) {
      Value output = node.output(transfer.output());
      loaded.add(workshop.create(output, ipu));
      loadPads.add(tensorOf(pad, output));
      values.bind(output, ipu, loaded.getLast());
      Function<HostMemory, Tensor> read =
          memory -> {
            Tensor entry = Tensor.zeros(output.tensorType());
            transfer.run(memory::remote, input -> memory.tensor(node.input(input)), _ -> entry);
            return entry;
          };
      streams.add(workshop.host().send(nameOf(transfer), read, loadPads.getLast()));
    }

    void store(Transfer transfer, Pad pad, Sequence before) {
      Value value = node.input(transfer.input());
      stored.add(values.tensor(value, ipu, before));
      storePads.add(tensorOf(pad, value));
      BiConsumer<HostMemory, Tensor> write =
          (memory, data) ->
              transfer.run(
                  memory::remote,
                  input -> input == transfer.input() ? data : memory.tensor(node.input(input)),
                  _ -> data);
      streams.add(workshop.host().receive(nameOf(transfer), storePads.getLast(), write));
    }

    void hostLoad(Transfer transfer) {
      Value input = node.input(transfer.input());
      Value output = node.output(transfer.output());
      values.bringToHost(input, streams);
      TileTensor tensor = workshop.createFor(input, output, ipu);
      streams.add(workshop.host().send(input.name(), memory -> memory.tensor(input), tensor));
      values.bind(output, ipu, tensor);
    }

    void hostStore(Transfer transfer, Sequence before) {
      Value output = node.output(transfer.output());
      TileTensor source = values.tensor(node.input(transfer.input()), ipu, before);
      streams.add(
          workshop
              .host()
              .receive(output.name(), source, (memory, data) -> memory.put(output, data)));
      values.bindOnHost(output);
    }

    void finish(Sequence program) {
      Sequence steps =
          new Sequence(Program.copy(stored, storePads), streams, Program.copy(loadPads, loaded));
      program.add(workshop.labels().around(node, steps));
    }
  }

  /** A pad is linear, as the host's data is. */
  private TileTensor tensorOf(Pad pad, Value like) {
    return pads.computeIfAbsent(
        pad,
        _ -> {
          TileGraph ipu = workshop.graph().onIpu(pad.ipu);
          TileTensor tensor =
              ipu.addVariable(
                  "landing pad of " + RemoteBuffer.nameOf(pad.buffer), like.tensorType());
          ipu.mapLinearlyInTurn(tensor);
          return tensor;
        });
  }

  private static String nameOf(Transfer transfer) {
    return transfer.holds().orElseGet(() -> RemoteBuffer.nameOf(transfer.buffer()));
  }
}
