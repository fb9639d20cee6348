package io.benday.tile;

import io.benday.device.Cost;
import io.benday.error.BendayException;
import io.benday.error.RunFailedException;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs a compute set: an exchange fills the vertices' buffers, each tile computes in its own
 * memory, and a second exchange takes results to other tiles if any belong there.
 */
final class ComputeStep implements Step {
  /**
   * A vertex's description has a pointer to its code, and a pointer and a length for each field.
   */
  private static final int POINTER_BYTES = 4;

  /** A field, and whether the vertex works on a buffer in its place. */
  private record Port(Access access, boolean reads, boolean writes, boolean buffered) {}

  private record Task(int tile, Vertex vertex, List<Port> ports) {}

  private final String name;
  private final Footprint footprint;
  private final List<Task> tasks = new ArrayList<>();
  private final List<Cost> costs;

  ComputeStep(TileGraph graph, ComputeSet computeSet) {
    Target target = graph.target();
    name = computeSet.name;
    footprint = new Footprint(target);
    Traffic before = new Traffic(target, footprint);
    Traffic after = new Traffic(target, footprint);
    List<TileTensor> written = new ArrayList<>();
    for (ComputeSet.Placed placed : computeSet.vertices) {
      int tile = placed.tile();
      List<Port> ports = new ArrayList<>(placed.fields().size());
      for (Field field : placed.fields()) {
        ports.add(connect(new Access(graph.own(field.tensor)), field, tile, before, after));
        if (field.writes) {
          written.add(field.tensor);
        }
      }
      footprint.involve(tile);
      footprint.code.add(tile, POINTER_BYTES * (1 + 2L * ports.size()));
      footprint.tilesByKind.computeIfAbsent(placed.vertex().kind(), _ -> new BitSet()).set(tile);
      tasks.add(new Task(tile, placed.vertex(), ports));
    }
    footprint.writes(name, written);
    Cost fetching = before.cost();
    Cost main =
        fetching.plus(
            computeCost(target, fetching.syncCycles() == 0 ? ExchangeModel.SYNC_CYCLES : 0));
    costs =
        tasks.isEmpty()
            ? List.of()
            : Stream.of(main, after.cost()).filter(cost -> cost.cycles() > 0).toList();
  }

  private Port connect(Access access, Field field, int tile, Traffic before, Traffic after) {
    boolean buffered = !access.isContiguousOn(tile);
    if (field.reads) {
      footprint.reads(access);
    }
    if (buffered) {
      footprint.buffers.add(tile, access.bytes());
      access.forEachPiece(
          (variable, chunk, offset, count, step) -> {
            if (field.reads) {
              before.fetch(variable, chunk, offset, count, step, tile);
            }
            if (field.writes) {
              after.move(
                  tile,
                  variable.mapping().chunkTiles[chunk],
                  (long) count * access.type.byteSize());
            }
          });
    }
    return new Port(access, field.reads, field.writes, buffered);
  }

  /** A vertex for one worker goes to whichever has least to do so far. */
  private Cost computeCost(Target target, long syncCycles) {
    long[] tileCycles = new long[target.tileCount()];
    Map<Integer, long[]> workerCycles = new HashMap<>();
    SortedMap<String, Long> kinds = new TreeMap<>();
    for (Task task : tasks) {
      kinds.merge(task.vertex.kind(), 1L, Long::sum);
      long cycles = task.vertex.cycles(target);
      if (task.vertex.usesAllWorkers()) {
        tileCycles[task.tile] += cycles;
      } else {
        long[] workers = workerCycles.computeIfAbsent(task.tile, _ -> new long[Target.WORKERS]);
        workers[0] += cycles;
        Arrays.sort(workers);
      }
    }
    workerCycles.forEach(
        (tile, workers) -> tileCycles[tile] += Target.WORKERS * workers[Target.WORKERS - 1]);
    LongSummaryStatistics cycles = Arrays.stream(tileCycles).summaryStatistics();
    return new Cost(syncCycles, 0, cycles.getMax(), 0, 0, 0, cycles.getSum(), kinds);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Footprint footprint() {
    return footprint;
  }

  @Override
  public List<Cost> costs() {
    return costs;
  }

  @Override
  public void run(Memory memory, Host host) {
    List<List<Tensor>> fields = new ArrayList<>(tasks.size());
    for (Task task : tasks) {
      fields.add(task.ports.stream().map(port -> open(port, memory)).toList());
    }
    for (int index = 0; index < tasks.size(); index++) {
      compute(tasks.get(index), fields.get(index));
    }
    for (int index = 0; index < tasks.size(); index++) {
      List<Port> ports = tasks.get(index).ports;
      for (int field = 0; field < ports.size(); field++) {
        if (ports.get(field).buffered && ports.get(field).writes) {
          ports.get(field).access.write(memory, fields.get(index).get(field));
        }
      }
    }
  }

  private static Tensor open(Port port, Memory memory) {
    if (port.buffered && !port.reads) {
      return Tensor.zeros(TensorType.of(port.access.type, port.access.size));
    }
    Tensor data = port.buffered ? port.access.read(memory) : port.access.borrow(memory);
    return port.writes ? data : Tensor.wrap(data.type(), data.bytes().asReadOnly());
  }

  private void compute(Task task, List<Tensor> fields) {
    try {
      task.vertex.compute(fields);
    } catch (BendayException e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      throw new RunFailedException(
          "vertex %s of step '%s' failed on tile %d with %s"
              .formatted(task.vertex.kind(), name, task.tile, e),
          e);
    }
  }
}
