package io.benday.session.compile;

import io.benday.device.Backend;
import io.benday.ir.Attribute;
import io.benday.ir.Node;
import io.benday.op.OpCatalog;
import io.benday.op.PlainKernel;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The ops whose code a plan may call as it runs.
 *
 * @param isOpenEnded whether a node runs a subgraph or a decomposition, which may hold any op
 */
public record OpsInUse(Set<String> names, boolean isOpenEnded) {
  public static final OpsInUse NONE = new OpsInUse(Set.of(), false);

  static OpsInUse of(List<Node> schedule, OpCatalog ops, Backend backend) {
    Set<String> names = new HashSet<>();
    boolean isOpenEnded = false;
    for (Node node : schedule) {
      names.add(node.op().qualifiedName());
      isOpenEnded |=
          node.attributes().asMap().values().stream().anyMatch(Attribute.OfGraph.class::isInstance)
              || !(ops.definition(node) instanceof PlainKernel || backend.hasKernel(node));
    }
    return new OpsInUse(names, isOpenEnded);
  }

  public OpsInUse and(OpsInUse more) {
    Set<String> all = new HashSet<>(names);
    all.addAll(more.names);
    return new OpsInUse(all, isOpenEnded || more.isOpenEnded);
  }

  public boolean includesAny(Set<String> ops) {
    return isOpenEnded ? !ops.isEmpty() : !Collections.disjoint(names, ops);
  }
}
