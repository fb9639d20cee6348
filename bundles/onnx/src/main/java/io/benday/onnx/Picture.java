package io.benday.onnx;

import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Role;
import io.benday.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns what ONNX has no place for in a compiled graph into something that a viewer shows. */
final class Picture {
  private static final String UPDATED = "Updated___";

  private Picture() {}

  /** Returns a copy in which updates are outputs, and the schedule and roles are attributes. */
  static Graph of(Graph compiled, List<Node> schedule) {
    Map<Node, Long> positions = new HashMap<>();
    schedule.forEach(node -> positions.put(node, (long) positions.size()));
    Graph picture = compiled.copy();
    List<Node> nodes = compiled.nodes();
    List<Node> twins = picture.nodes();
    for (int index = 0; index < nodes.size(); index++) {
      twins.get(index).setAttributes(annotated(nodes.get(index), positions));
    }
    for (Graph.Update update : picture.updates()) {
      Value value = update.value();
      picture.addOutput(picture.freshName(UPDATED + update.target().name()), value, value.type());
      picture.removeUpdate(update.target());
    }
    return picture;
  }

  private static Attributes annotated(Node node, Map<Node, Long> positions) {
    Attributes attributes =
        node.attributes().with("__schedule_position", positions.getOrDefault(node, -1L));
    if (node.op().domain().equals(OpId.ONNX)) {
      attributes = attributes.with("__opset", node.op().version());
    }
    if (node.settings().role() != Role.FORWARD) {
      attributes =
          attributes.with("__role", node.settings().role().name().toLowerCase(Locale.ROOT));
    }
    List<Long> earlier =
        node.orderedAfter().stream().map(other -> positions.getOrDefault(other, -1L)).toList();
    return earlier.isEmpty()
        ? attributes
        : attributes.with("__runs_after", new Attribute.OfInts(earlier));
  }
}
