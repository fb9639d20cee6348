package io.benday.devices.ipusim.lowering;

import io.benday.devices.ipusim.outline.Block;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tile.Executable;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileTensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A block's first instance, lowered on variables of its own so that every instance can run it.
 *
 * <p>An argument is copied in just before the node that first reads it, and a result out just after
 * the node that makes it. So a layer never holds more than one node's weights twice.
 */
final class SharedCode implements Values.Caller {
  /** What a copy is expected to add to the code: one message for each tile that has any of it. */
  private static final int COPY_CODE_BYTES_PER_TILE = 8;

  private static final int BYTES_PER_TILE_COPIED = 128;

  /** Where an instance's nodes read a value. */
  private record Port(int position, int input) {
    Value of(List<Node> instance) {
      return instance.get(position).input(input);
    }
  }

  private record Parameter(Port port, TileTensor tensor) {}

  /** The shared part of one node. */
  private record Piece(List<Parameter> parameters, Sequence steps, List<TileTensor> outputs) {}

  private final Workshop workshop;
  private final Values outside;
  private final Values inside;
  private final Block block;
  private final List<Node> first;
  private final Sequence prologue;
  private final List<Piece> pieces = new ArrayList<>();
  private final Map<Value, Port> ports = new HashMap<>();

  /** The constants whose data the code may depend on: asked for as known, or never on tiles. */
  private final Set<Value> known = new HashSet<>();

  private final Set<Value> neverOnTiles = new HashSet<>();

  /** Steps that fetch the first instance's arguments go into the prologue. */
  SharedCode(Workshop workshop, Values outside, Block block, Sequence prologue) {
    this.workshop = workshop;
    this.outside = outside;
    this.block = block;
    this.first = block.instances().getFirst();
    this.prologue = prologue;
    this.inside = new Values(workshop, first, this);
  }

  /** Lowers the block, and returns the instances that are to run it: none, if that does not pay. */
  List<Call> calls() {
    NodeLowering lowering = new NodeLowering(workshop, inside);
    for (Node node : first) {
      notePorts(node);
      Piece piece = new Piece(new ArrayList<>(), new Sequence(), new ArrayList<>());
      pieces.add(piece);
      lowering.lower(node, piece.steps);
      node.outputs()
          .forEach(output -> piece.outputs.add(inside.tensor(output, block.ipu(), piece.steps)));
    }
    known.addAll(neverOnTiles);
    List<Call> calls =
        block.instances().stream()
            .filter(instance -> known.stream().allMatch(value -> isAlike(value, instance)))
            .map(Call::new)
            .toList();
    return calls.size() > 1 && pays(calls) ? calls : List.of();
  }

  private void notePorts(Node node) {
    for (int index = 0; index < node.inputCount(); index++) {
      if (node.hasInput(index)
          && ports.putIfAbsent(node.input(index), new Port(pieces.size(), index)) == null
          && node.input(index).constant().isPresent()) {
        neverOnTiles.add(node.input(index));
      }
    }
  }

  /** What all instances have in common, such as an attention mask, is read where it lies. */
  @Override
  public Aliases.Held argument(Value value) {
    neverOnTiles.remove(value);
    int ipu = block.ipu();
    TileTensor actual = outside.tensor(value, ipu, prologue);
    if (block.instances().stream().allMatch(instance -> isAlike(value, instance))) {
      return inside.bind(value, ipu, actual, /* outlastsRun= */ true);
    }
    TileTensor own = cloneOf(actual, value.name() + "/argument");
    pieces.getLast().parameters.add(new Parameter(portOf(value), own));
    return inside.bind(value, ipu, own);
  }

  @Override
  public void noteKnown(Value constant) {
    known.add(constant);
  }

  private Port portOf(Value value) {
    return Objects.requireNonNull(ports.get(value));
  }

  private boolean isAlike(Value value, List<Node> instance) {
    Value other = portOf(value).of(instance);
    return value.equals(other)
        || value
            .constant()
            .flatMap(data -> other.constant().map(data::contentEquals))
            .orElse(false);
  }

  private TileTensor cloneOf(TileTensor tensor, String name) {
    return workshop.graph().onIpu(block.ipu()).addClone(name, tensor.dataType(), tensor);
  }

  /** Weighs the code that is saved against the copies' own code, and the most that they double. */
  private boolean pays(List<Call> calls) {
    long copyCode = 0;
    long doubled = 0;
    for (Call call : calls) {
      for (int position = 0; position < pieces.size(); position++) {
        long[] copied = call.bytesCopied(position);
        doubled = Math.max(doubled, Arrays.stream(copied).sum());
        copyCode += Arrays.stream(copied).map(this::codeToCopy).sum();
      }
    }
    long saved = 0;
    // Measuring compiles the steps, so it stops as soon as the answer is known.
    for (int position = 0; position < pieces.size() && saved <= copyCode + doubled; position++) {
      saved +=
          (calls.size() - 1) * Executable.codeBytes(workshop.graph(), pieces.get(position).steps);
    }
    return saved > copyCode + doubled;
  }

  private long codeToCopy(long bytes) {
    long tiles = Math.ceilDiv(bytes, BYTES_PER_TILE_COPIED);
    return COPY_CODE_BYTES_PER_TILE * Math.min(tiles, workshop.graph().target().tilesPerIpu());
  }

  /** One instance's use of the code. */
  final class Call {
    final List<Node> nodes;

    private final Set<Node> members;

    private Call(List<Node> nodes) {
      this.nodes = nodes;
      this.members = new HashSet<>(nodes);
    }

    /** Adds one node's copies and shared steps under its own label, and binds what it hands on. */
    void lower(int position, Sequence program) {
      Node node = nodes.get(position);
      Piece piece = pieces.get(position);
      Sequence steps = new Sequence();
      addCopy(
          piece.parameters.stream()
              .map(parameter -> outside.tensor(parameter.port.of(nodes), block.ipu(), program))
              .toList(),
          piece.parameters.stream().map(Parameter::tensor).toList(),
          steps);
      steps.add(piece.steps);
      List<TileTensor> results = new ArrayList<>();
      List<TileTensor> copies = new ArrayList<>();
      for (int index : leaving(position)) {
        results.add(piece.outputs.get(index));
        copies.add(cloneOf(results.getLast(), node.output(index).name()));
        outside.bind(node.output(index), block.ipu(), copies.getLast());
      }
      addCopy(results, copies, steps);
      program.add(workshop.labels().around(node, steps));
      // Until the end, views in the block may read a weight that its update would overwrite.
      if (position == nodes.size() - 1) {
        nodes.forEach(each -> each.reads().forEach(outside.aliases()::noteRead));
      }
    }

    private static void addCopy(List<TileTensor> from, List<TileTensor> to, Sequence steps) {
      if (!from.isEmpty()) {
        steps.add(Program.copy(from, to));
      }
    }

    /** Returns the indices of a node's outputs that something beyond the instance needs. */
    private List<Integer> leaving(int position) {
      List<Value> outputs = nodes.get(position).outputs();
      return IntStream.range(0, outputs.size())
          .filter(index -> leaves(outputs.get(index)))
          .boxed()
          .toList();
    }

    private boolean leaves(Value value) {
      return value.isExported()
          || !value.uses().stream().map(Value.Use::node).allMatch(members::contains);
    }

    private long[] bytesCopied(int position) {
      Piece piece = pieces.get(position);
      return Stream.concat(
              piece.parameters.stream().map(Parameter::tensor),
              leaving(position).stream().map(piece.outputs::get))
          .mapToLong(tensor -> tensor.size() * tensor.dataType().byteSize())
          .toArray();
    }
  }
}
