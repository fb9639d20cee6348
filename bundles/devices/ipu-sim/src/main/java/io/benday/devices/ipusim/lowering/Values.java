package io.benday.devices.ipusim.lowering;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.tensor.Tensor;
import io.benday.tile.Program;
import io.benday.tile.Sequence;
import io.benday.tile.TileTensor;
import io.benday.tile.ops.ElementwiseOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of one program lie: on the tiles of some IPUs, on the host, or both. Asking for
 * one where it is not yet adds the steps that bring it there.
 */
final class Values {
  /** Stands for all that lies around a block whose code is shared. */
  interface Caller {
    /** Binds a value that comes from outside the block. */
    Aliases.Held argument(Value value);

    /** Hears that a kernel has looked at a constant's data. */
    void noteKnown(Value constant);
  }

  private final @Nullable Caller caller;
  private final Workshop workshop;
  private final Aliases aliases = new Aliases();
  private final Map<Value, SortedMap<Integer, Aliases.Held>> onTiles = new HashMap<>();
  private final Set<Value> onHost = new HashSet<>();
  private final List<Residents.Resident> state = new ArrayList<>();

  /** Starts a program that is to run these nodes. */
  Values(Workshop workshop, List<Node> nodes) {
    this(workshop, nodes, null);
  }

  /** With a caller, the nodes are a block's, and their steps get no labels of their own. */
  Values(Workshop workshop, List<Node> nodes, @Nullable Caller caller) {
    this.caller = caller;
    this.workshop = workshop;
    nodes.forEach(node -> node.reads().forEach(aliases::expectRead));
  }

  Aliases aliases() {
    return aliases;
  }

  /** Returns the weights and state that the program has asked for on the tiles. */
  List<Residents.Resident> state() {
    return List.copyOf(state);
  }

  /** Says that a tensor holds a value. If it is a view, {@link Aliases#join} must be told. */
  Aliases.Held bind(Value value, int ipu, TileTensor tensor) {
    return bind(value, ipu, tensor, /* outlastsRun= */ false);
  }

  /** The same; a tensor that outlasts the run is never written in place. */
  Aliases.Held bind(Value value, int ipu, TileTensor tensor, boolean outlastsRun) {
    Aliases.Held held = new Aliases.Held(value, tensor, outlastsRun);
    onTiles.computeIfAbsent(value, _ -> new TreeMap<>()).put(ipu, held);
    return held;
  }

  void bindOnHost(Value value) {
    onHost.add(value);
  }

  TileTensor tensor(Value value, int ipu, Sequence program) {
    return held(value, ipu, program).tensor();
  }

  Aliases.Held held(Value value, int ipu, Sequence program) {
    Aliases.Held held = copiesOf(value).get(ipu);
    if (held != null) {
      return held;
    }
    if (caller != null) {
      return caller.argument(value);
    }
    if (workshop.residents().isKeptOn(value, ipu)) {
      Residents.Resident resident = workshop.residents().on(value, ipu);
      if (value.kind() != Value.Kind.CONSTANT) {
        state.add(resident);
      }
      return bind(value, ipu, resident.tensor(), /* outlastsRun= */ true);
    }
    if (isZeros(value)) {
      TileTensor zeros = workshop.create(value, ipu);
      Sequence filling = new Sequence();
      ElementwiseOps.fill(workshop.graph().onIpu(ipu), zeros, 0, filling, value.name());
      program.add(underProducer(value, filling));
      return bind(value, ipu, zeros);
    }
    if (isOnHost(value)) {
      TileTensor tensor = workshop.create(value, ipu);
      program.add(upload(value, tensor));
      return bind(value, ipu, tensor);
    }
    TileTensor elsewhere = anywhere(value, program);
    TileTensor copy =
        workshop.graph().onIpu(ipu).addClone(value.name(), value.dataType(), elsewhere);
    program.add(Program.copy(elsewhere, copy));
    return bind(value, ipu, copy);
  }

  /** Returns a value on whichever IPU has it. */
  TileTensor anywhere(Value value, Sequence program) {
    SortedMap<Integer, Aliases.Held> copies = copiesOf(value);
    int ipu = copies.isEmpty() ? workshop.residents().homeOf(value).orElse(0) : copies.firstKey();
    return tensor(value, ipu, program);
  }

  /** Returns whether the host has a value, and no tile has. */
  boolean isOnlyOnHost(Value value) {
    return isOnHost(value) && !Residents.isResident(value) && copiesOf(value).isEmpty();
  }

  /** Returns the step that streams a value of the host's into a tensor. */
  Program upload(Value value, TileTensor destination) {
    return underProducer(
        value, workshop.host().send(value.name(), memory -> memory.tensor(value), destination));
  }

  /** Sees that {@link HostMemory#get} will have a value. */
  void bringToHost(Value value, Sequence program) {
    if (!isOnHost(value)) {
      TileTensor source = anywhere(value, program);
      program.add(
          workshop.host().receive(value.name(), source, (memory, data) -> memory.put(value, data)));
      onHost.add(value);
    }
  }

  /** Returns a constant's data, for a kernel to build into its code. */
  Optional<Tensor> findKnown(Value value) {
    if (caller != null && value.constant().isPresent()) {
      caller.noteKnown(value);
    }
    return value.constant();
  }

  /** Returns a node's steps as they go into the program. */
  Program stepsOf(Node node, Program steps) {
    return caller == null ? workshop.labels().around(node, steps) : steps;
  }

  private boolean isOnHost(Value value) {
    return onHost.contains(value)
        || (value.producer().isEmpty()
            && (workshop.residents().homeOf(value).isEmpty() || !Forms.fitsTiles(value)));
  }

  private boolean isZeros(Value value) {
    return value.producer().filter(node -> workshop.formOf(node) instanceof Form.Zeros).isPresent();
  }

  private SortedMap<Integer, Aliases.Held> copiesOf(Value value) {
    return onTiles.getOrDefault(value, Collections.emptySortedMap());
  }

  private Program underProducer(Value value, Program body) {
    return value.producer().map(node -> workshop.labels().around(node, body)).orElse(body);
  }
}
