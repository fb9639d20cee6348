package io.benday.devices.ipusim.lowering;

import io.benday.devices.ipusim.outline.Block;
import io.benday.ir.Node;
import io.benday.plugin.Option;
import io.benday.tile.Sequence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lowers a run of nodes so that the blocks that it repeats share their code, where that pays. */
public final class Outliner {
  public static final Option<Boolean> ENABLED = Option.flag("enableOutlining", true);

  /** One node's place in a use of shared code. */
  private record Turn(SharedCode.Call call, int position) {}

  private final Workshop workshop;
  private final Values values;
  private final NodeLowering inline;
  private final Map<Node, Block> blocksByFirstNode = new HashMap<>();
  private final Map<Node, Turn> turns = new HashMap<>();

  Outliner(Workshop workshop, Values values, List<Node> nodes) {
    this.workshop = workshop;
    this.values = values;
    this.inline = new NodeLowering(workshop, values);
    if (workshop.options().get(ENABLED)) {
      Block.findIn(nodes, this::shareableForm)
          .forEach(block -> blocksByFirstNode.put(block.instances().getFirst().getFirst(), block));
    }
  }

  private Optional<?> shareableForm(Node node) {
    if (Crossings.isCrossing(node) || !node.captures().isEmpty()) {
      return Optional.empty();
    }
    Form form = workshop.formOf(node);
    return switch (form) {
      case Form.ByKernel _, Form.Viewing _, Form.Assembling _, Form.Rearranging _ ->
          Optional.of(form);
      case Form.BetweenIpus _,
          Form.AmongReplicas _,
          Form.Zeros _,
          Form.Transferring _,
          Form.OnHost _ ->
          Optional.empty();
    };
  }

  /** Does what {@link NodeLowering#lower} does. The nodes must come in their order. */
  void lower(Node node, Sequence program) {
    Block block = blocksByFirstNode.remove(node);
    if (block != null) {
      for (SharedCode.Call call : new SharedCode(workshop, values, block, program).calls()) {
        for (int position = 0; position < call.nodes.size(); position++) {
          turns.put(call.nodes.get(position), new Turn(call, position));
        }
      }
    }
    Turn turn = turns.remove(node);
    if (turn == null) {
      inline.lower(node, program);
    } else {
      turn.call.lower(turn.position, program);
    }
  }
}
