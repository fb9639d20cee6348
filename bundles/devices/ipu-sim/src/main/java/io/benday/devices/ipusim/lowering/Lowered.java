package io.benday.devices.ipusim.lowering;

import io.benday.device.InputLayout;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.tile.Executable;
import io.benday.tile.TileTensor;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A graph as programs for simulated IPUs.
 *
 * @param executable has a program for each stage and, if there are several, one that ends a cycle
 * @param forms holds no node that only passes data between stages
 * @param bytesInFlight what lies between the stages
 */
public record Lowered(
    OpCatalog ops,
    Graph graph,
    Executable executable,
    List<Stage> stages,
    List<Residents.Resident> constants,
    HostWork host,
    Labels labels,
    Map<Node, Form> forms,
    Map<String, InputLayout> inputLayouts,
    long bytesInFlight) {
  /**
   * What one program needs before it runs, and leaves afterwards.
   *
   * @param state the weights and state that it reads or updates
   * @param counters tensors that are to hold the micro-batch's number
   * @param outputs the graph's outputs that it leaves on the host
   * @param updated the places in which it leaves new state
   * @param updatesOnHost the updates whose values it leaves on the host
   */
  public record Stage(
      List<Residents.Resident> state,
      List<TileTensor> counters,
      Set<Value> outputs,
      List<Residents.Resident> updated,
      List<Graph.Update> updatesOnHost) {}
}
