package io.benday.devices.cpu.plan;

import io.benday.cpu.CpuKernel;
import io.benday.cpu.Routine;
import io.benday.device.Plan;
import io.benday.devices.cpu.loops.Strided;
import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.internal.compiler.ElementMaps;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.remote.RemoteBuffer;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a schedule into steps. A view makes no step: it only changes how its source is read. Its
 * elements are copied out when a reader that cannot follow its strides first needs them.
 */
final class Lowering {
  private final CpuBackend backend;
  private final Graph graph;
  private final Map<Value, Place> places = new HashMap<>();
  private final List<Step> steps = new ArrayList<>();
  private int slotCount;
  private long taskScratchFloats;

  Lowering(CpuBackend backend, Graph graph) {
    this.backend = backend;
    this.graph = graph;
  }

  Plan lower(List<Node> schedule) {
    graph
        .inputs()
        .forEach(input -> places.put(input, new Place(new Storage.Slot(slotCount++, 0), null)));
    for (Node node : schedule) {
      Optional<CpuKernel> kernel = backend.findKernel(node);
      if (kernel.isPresent()) {
        addFast(node, kernel.get());
      } else if (!addView(node)) {
        addPlain(node);
      }
    }
    List<Place> outputs = graph.outputs().stream().map(output -> dense(output.value())).toList();
    List<CpuPlan.Update> updates =
        graph.updates().stream()
            .map(
                update ->
                    new CpuPlan.Update(
                        update.target(), update.value().type(), dense(update.value())))
            .toList();
    StateWrites writes = StateWrites.of(steps, outputs, updates, this::mayWriteState);
    List<Step> ordered = Stream.concat(writes.steps().stream(), writes.writers().stream()).toList();
    List<Storage> kept =
        Stream.concat(outputs.stream(), writes.copies().stream().map(CpuPlan.Update::value))
            .map(Place::storage)
            .toList();
    Sharing sharing = leanestSharing(ordered, kept);
    MemoryPlan memory = MemoryPlan.of(sharing, kept, slotCount, taskScratchFloats);
    int firstWriter = sharing.steps().size() - writes.writers().size();
    return new CpuPlan(
        backend,
        sharing.steps(),
        firstWriter,
        memory,
        outputs,
        writes.copies(),
        RemoteBuffer.usedBy(graph));
  }

  /**
   * Honours the in-place marks, unless that takes a larger arena: a concatenation's block is held
   * from its first part on, and a block that is kept in use can split the free room.
   */
  private Sharing leanestSharing(List<Step> ordered, List<Storage> kept) {
    Sharing best = Sharing.of(ordered, kept, this::mayOverwrite, this::placements);
    if (best.isEmpty()) {
      return best;
    }
    List<Sharing> choices = new ArrayList<>(List.of(best));
    if (best.steps().size() < ordered.size()) {
      choices.add(Sharing.of(ordered, kept, this::mayOverwrite, _ -> List.of()));
    }
    choices.add(Sharing.none(ordered));
    long least = Long.MAX_VALUE;
    for (Sharing choice : choices) {
      long floats = MemoryPlan.arenaFloats(choice, kept);
      if (floats < least) {
        least = floats;
        best = choice;
      }
    }
    return best;
  }

  private List<ElementMap> placements(Node node) {
    return ElementMaps.ofAssembly(backend.ops, node);
  }

  /** Another bundle's kernel might fail halfway, and a failed step must change nothing. */
  private boolean mayWriteState(Step.Fast step, int input, int output) {
    return backend.findKernel(step.node()).filter(Blame::isBuiltIn).isPresent()
        && mayOverwrite(step, input, output);
  }

  private boolean mayOverwrite(Step.Fast step, int input, int output) {
    Node node = step.node();
    return backend
        .findKernel(node)
        .filter(_ -> node.input(input).shape().equals(node.output(output).shape()))
        .filter(
            kernel ->
                backend
                    .blame(kernel)
                    .call(node, () -> kernel.mayOverwrite(Operands.of(node), input, output)))
        .isPresent();
  }

  private Place placeOf(Value value) {
    return places.computeIfAbsent(
        value,
        _ ->
            new Place(
                value
                    .constant()
                    .<Storage>map(data -> new Storage.Constant(data, backend.weights))
                    .orElseGet(() -> new Storage.Stored(value)),
                null));
  }

  /**
   * Returns a place that holds the value in row-major order, adding a step to copy it if need be.
   */
  private Place dense(Value value) {
    Place place = placeOf(value);
    ElementMap view = place.view();
    if (view == null || view.isContiguous()) {
      return place;
    }
    Strided strided = new Strided(view);
    Routine copy = frame -> strided.copy(frame, frame.input(0), frame.output(0));
    List<@Nullable Place> source = new ArrayList<>(List.of(place));
    steps.add(
        new Step.Fast(
            value.producer().orElseThrow(),
            Step.Fast.VIEW_COPY,
            copy,
            source,
            List.of(allocate(value)),
            new Storage.Block(0)));
    return placeOf(value);
  }

  private Storage.Block allocate(Value value) {
    Storage.Block block = new Storage.Block(value.shape().size());
    places.put(value, new Place(block, ElementMap.dense(value.shape())));
    return block;
  }

  private boolean addView(Node node) {
    if (!(backend.ops.definition(node) instanceof View)
        || !FloatNodes.isEligible(node)
        || node.input(0).dataType() != DataType.FLOAT32) {
      return false;
    }
    List<ElementMap> maps = ElementMaps.ofView(backend.ops, node);
    for (int index = 0; index < maps.size(); index++) {
      Value output = node.output(index);
      places.put(output, viewOf(node.input(0), maps.get(index)));
    }
    return !maps.isEmpty();
  }

  private Place viewOf(Value source, ElementMap map) {
    Place place = placeOf(source);
    if (place.view() == null) {
      return new Place(place.storage(), map);
    }
    Optional<ElementMap> composed = place.view().then(map);
    if (composed.isEmpty()) {
      place = dense(source);
      composed = Objects.requireNonNull(place.view()).then(map);
    }
    return new Place(place.storage(), composed.orElseThrow());
  }

  private void addFast(Node node, CpuKernel kernel) {
    List<@Nullable Place> inputs = new ArrayList<>();
    for (int index = 0; index < node.inputCount(); index++) {
      inputs.add(node.hasInput(index) ? operand(node, index, kernel) : null);
    }
    KernelSetup setup = new KernelSetup(backend, kernel, node, inputs);
    Blame blame = backend.blame(kernel);
    Routine routine = blame.call(node, () -> kernel.prepare(setup));
    Routine guarded =
        frame -> {
          try {
            routine.run(frame);
          } catch (Throwable thrown) {
            throw blame.errorFor(node, thrown);
          }
        };
    taskScratchFloats = Math.max(taskScratchFloats, setup.taskScratchFloats);
    List<Storage.Block> outputs = node.outputs().stream().map(this::allocate).toList();
    steps.add(
        new Step.Fast(
            node, kernel.name(), guarded, inputs, outputs, new Storage.Block(setup.scratchFloats)));
  }

  private Place operand(Node node, int index, CpuKernel kernel) {
    Place place = placeOf(node.input(index));
    ElementMap view = place.view();
    boolean readable =
        view == null
            || view.isContiguous()
            || backend
                .blame(kernel)
                .call(
                    node,
                    () ->
                        kernel.readsStrided(
                            Operands.of(node), index, KernelSetup.fromFirstElement(view)));
    return readable ? place : dense(node.input(index));
  }

  private void addPlain(Node node) {
    List<@Nullable Place> inputs = new ArrayList<>();
    for (Value input : node.operands()) {
      inputs.add(input == null ? null : dense(input));
    }
    List<Storage.Slot> outputs = new ArrayList<>();
    for (Value output : node.outputs()) {
      Storage.Slot slot =
          new Storage.Slot(
              slotCount++, output.type().isStatic() ? output.tensorType().byteSize() : 0);
      places.put(output, new Place(slot, null));
      outputs.add(slot);
    }
    steps.add(new Step.Plain(node, inputs, outputs));
  }
}
