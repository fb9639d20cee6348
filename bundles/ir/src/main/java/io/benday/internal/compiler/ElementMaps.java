package io.benday.internal.compiler;

import io.benday.internal.plugin.Blame;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.tensor.ElementMap;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Asks a {@link View} or an {@link Assembly} for its maps, and checks them. A device follows a map
 * through shared memory, where a wrong one would read another tensor without any error.
 */
public final class ElementMaps {
  private ElementMaps() {}

  /** Returns a map for each output; or none, if the node is no view or its maps depend on data. */
  public static List<ElementMap> ofView(OpCatalog ops, Node node) {
    if (!(ops.definition(node) instanceof View view)) {
      return List.of();
    }
    return ifKnown(
        ops,
        node,
        () -> {
          List<ElementMap> maps = new ArrayList<>();
          for (Value output : node.outputs()) {
            maps.add(
                checked(view.elementMap(Operands.of(node), maps.size()), output, node.input(0)));
          }
          return maps;
        });
  }

  /** Returns a map for each part; or none, if the node is no assembly or they depend on data. */
  public static List<ElementMap> ofAssembly(OpCatalog ops, Node node) {
    if (!(ops.definition(node) instanceof Assembly assembly)) {
      return List.of();
    }
    return ifKnown(
        ops,
        node,
        () -> {
          List<ElementMap> maps = new ArrayList<>();
          for (ElementMap map : Blame.answer(assembly.placements(Operands.of(node)))) {
            maps.add(checked(map, node.input(maps.size()), node.output(0)));
          }
          return maps;
        });
  }

  private static List<ElementMap> ifKnown(
      OpCatalog ops, Node node, Supplier<List<ElementMap>> question) {
    try {
      return ops.consult(node, question);
    } catch (NotYetKnownException _) {
      return List.of();
    }
  }

  private static ElementMap checked(ElementMap given, Value part, Value whole) {
    ElementMap map = Blame.answer(given);
    boolean fits =
        (!part.type().isStatic() || map.shape().size() == part.shape().size())
            && (!whole.type().isStatic() || staysWithin(map, whole.shape().size()));
    if (!fits) {
      throw new IllegalStateException(
          "its map %s does not place %s inside %s".formatted(map, part, whole));
    }
    return map;
  }

  private static boolean staysWithin(ElementMap map, long size) {
    Shape shape = map.shape();
    long lowest = map.offset();
    long highest = map.offset();
    for (int axis = 0; axis < shape.rank(); axis++) {
      long reach = map.stride(axis) * (shape.dim(axis) - 1);
      lowest += Math.min(0, reach);
      highest += Math.max(0, reach);
    }
    return shape.size() == 0 || (lowest >= 0 && highest < size);
  }
}
