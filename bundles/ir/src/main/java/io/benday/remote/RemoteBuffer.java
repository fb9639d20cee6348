package io.benday.remote;

import io.benday.error.InvalidModelException;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.tensor.ValueType;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Off-chip storage for tensors of one type, as a graph uses it. Later releases may add components.
 *
 * @param type that of one entry; a dimension is open where the graph leaves it so
 * @param landingPads the on-chip tensors that transfers are staged in: 2 if one op both loads and
 *     stores the buffer, and else 1
 * @param holds the weight or state that the compiler keeps in it; absent for a model's own buffer
 * @param entries how many tensors it holds, which count from 0
 */
public record RemoteBuffer(ValueType type, int entries, int landingPads, Optional<String> holds) {

  /** Returns the name under which the host copies to and from a buffer. */
  public static String nameOf(int id) {
    return "RB_" + id;
  }

  /**
   * Returns the buffers that a graph's transfers name, by id.
   *
   * @throws InvalidModelException if the transfers of one buffer disagree on its type
   */
  public static SortedMap<Integer, RemoteBuffer> usedBy(Graph graph) {
    SortedMap<Integer, RemoteBuffer> buffers = new TreeMap<>();
    for (Node node : graph.nodes()) {
      if (Transfer.isExchange(node)) {
        try {
          register(node, buffers);
        } catch (InvalidModelException e) {
          throw e.at(node.toString());
        }
      }
    }
    return Collections.unmodifiableSortedMap(buffers);
  }

  private static void register(Node node, Map<Integer, RemoteBuffer> buffers) {
    Map<Integer, Transfer.Kind> firstKinds = new HashMap<>();
    for (Transfer transfer : Transfer.of(node)) {
      if (transfer.kind().isRemote()) {
        int id = transfer.buffer();
        boolean oneWay = firstKinds.computeIfAbsent(id, _ -> transfer.kind()) == transfer.kind();
        RemoteBuffer use =
            new RemoteBuffer(
                node.input(transfer.input()).type(),
                entriesNeeded(node, transfer),
                oneWay ? 1 : 2,
                transfer.holds());
        buffers.merge(id, use, (earlier, later) -> earlier.joinedWith(later, id));
      }
    }
  }

  private static int entriesNeeded(Node node, Transfer transfer) {
    long fixedEntry =
        transfer.indexed()
            ? node.input(transfer.input() + 1)
                .constant()
                .filter(entry -> entry.size() == 1)
                .map(entry -> entry.getLong(0))
                .orElse(0L)
            : 0;
    if (fixedEntry < 0 || fixedEntry >= Integer.MAX_VALUE) {
      throw new InvalidModelException(
          "remote buffer %s can have no entry %d".formatted(nameOf(transfer.buffer()), fixedEntry));
    }
    return Math.max(transfer.entries(), (int) fixedEntry + 1);
  }

  private RemoteBuffer joinedWith(RemoteBuffer later, int id) {
    if (!type.isCompatibleWith(later.type)) {
      throw new InvalidModelException(
          "it transfers %s, but remote buffer %s holds %s; give each type and shape a bufferid of its own"
              .formatted(later.type, nameOf(id), type));
    }
    return new RemoteBuffer(
        type.isStatic() ? type : later.type,
        Math.max(entries, later.entries),
        Math.max(landingPads, later.landingPads),
        holds);
  }
}
