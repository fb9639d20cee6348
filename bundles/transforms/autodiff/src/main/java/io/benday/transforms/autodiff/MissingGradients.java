package io.benday.transforms.autodiff;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Gathers the nodes that cannot be differentiated, so that one error names every op at fault. */
final class MissingGradients {
  private final Map<String, List<Node>> nodesByFault = new TreeMap<>();

  void add(Node node, String reason) {
    OpId op = node.op();
    String fault =
        "op %s of domain %s at version %d: %s"
            .formatted(op.type(), op.domain(), op.version(), reason);
    nodesByFault.computeIfAbsent(fault, _ -> new ArrayList<>()).add(node);
  }

  void throwIfAny() {
    if (nodesByFault.isEmpty()) {
      return;
    }
    StringBuilder message = new StringBuilder("the model cannot be trained through");
    nodesByFault.forEach(
        (fault, nodes) -> {
          String others = nodes.size() == 1 ? "" : ", and " + (nodes.size() - 1) + " more";
          message.append("\n  ").append(fault).append(" (" + nodes.getLast() + others + ")");
        });
    message.append(
        "\nFreeze the weights ahead of these nodes, or install a plug-in with their gradients");
    throw new UnsupportedModelException(message.toString());
  }
}
