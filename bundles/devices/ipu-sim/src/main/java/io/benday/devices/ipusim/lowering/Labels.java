package io.benday.devices.ipusim.lowering;

import io.benday.ir.Node;
import io.benday.tile.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The labels that lead from a step back to its node. */
public final class Labels {
  private final UniqueNames<Node> nodes = new UniqueNames<>();
  private final Map<Node, String> labels = new HashMap<>();

  /** Returns the program under a node's label. */
  public Program around(Node node, Program body) {
    return Program.labelled(
        labels.computeIfAbsent(node, _ -> nodes.add(node.toString(), node)), body);
  }

  /** Returns the node of the innermost of a step's labels that has one. */
  public Optional<Node> nodeOf(List<String> stepLabels) {
    return stepLabels.reversed().stream().flatMap(label -> nodes.find(label).stream()).findFirst();
  }
}
