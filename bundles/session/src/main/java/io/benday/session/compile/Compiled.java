package io.benday.session.compile;

import io.benday.device.Plan;
import io.benday.ir.Node;
import io.benday.remote.RemoteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * A plan, with the names of its inputs and outputs in the order that it has them.
 *
 * @param hasStores whether it writes to remote buffers
 * @param variableIpus empty where the graph is not placed
 * @param hostNodes those that the device leaves to the host
 */
public record Compiled(
    Plan plan,
    List<String> inputs,
    List<String> outputs,
    boolean hasUpdates,
    boolean hasStores,
    SortedMap<Integer, RemoteBuffer> remoteBuffers,
    Map<String, Integer> variableIpus,
    List<Node> hostNodes,
    OpsInUse opsInUse,
    MemoryNeed memoryNeed) {}
