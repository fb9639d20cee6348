package io.benday.devices.reference;

import io.benday.internal.compiler.ElementMaps;
import io.benday.ir.InPlace;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Modifier;
import io.benday.op.OpCatalog;
import io.benday.tensor.ElementMap;
import java.util.List;
import java.util.stream.IntStream;

/** What a node's in-place mark comes to. */
sealed interface Sharing {
  /** The node has no mark, or one that its op or its types cannot honour. */
  record None() implements Sharing {}

  /** Each output is a view of input 0. */
  record Viewing(List<ElementMap> maps) implements Sharing {}

  /** The leading inputs lie inside the output. */
  record Assembling(List<ElementMap> placements) implements Sharing {}

  /** The first output is written over an input. */
  record Overwriting(int input) implements Sharing {}

  static Sharing of(Node node, OpCatalog ops) {
    InPlace form = node.settings().inPlace().orElse(null);
    if (form == null || node.isDynamic()) {
      return new None();
    }
    if (form.overwritten().isPresent()) {
      int input = form.overwritten().getAsInt();
      return Modifier.fits(node, input) ? new Overwriting(input) : new None();
    }
    List<ElementMap> maps = ElementMaps.ofView(ops, node);
    if (!maps.isEmpty()) {
      return new Viewing(maps);
    }
    List<ElementMap> placements = ElementMaps.ofAssembly(ops, node);
    return placements.isEmpty() ? new None() : new Assembling(placements);
  }

  /** Returns the inputs whose memory the node's results use. */
  default List<Value> lenders(Node node) {
    return switch (this) {
      case None _ -> List.of();
      case Viewing _ -> List.of(node.input(0));
      case Assembling(List<ElementMap> placements) ->
          IntStream.range(0, placements.size()).mapToObj(node::input).toList();
      case Overwriting(int input) -> List.of(node.input(input));
    };
  }
}
