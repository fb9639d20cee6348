package io.benday.transforms.remotesetup;

import io.benday.internal.compiler.TensorLocations;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.pass.Compilation;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.plugin.Option;
import io.benday.remote.RemoteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Checks that the transfers of each remote buffer agree, and orders those that could see each
 * other. No data flows from a store to a load, so without constraints a schedule could swap them.
 */
@Component(service = Transform.class)
public final class RemoteSetup implements Transform {
  @Override
  public String name() {
    return "RemoteSetup";
  }

  /** The first comes while transfers still stand as the model has them; the second knows IPUs. */
  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE, Phase.EXCHANGE);
  }

  @Override
  public Set<String> follows() {
    return Set.of("ConstantFolding", "Prune");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(TensorLocations.FOLDER);
  }

  @Override
  public void apply(Compilation compilation) {
    Graph graph = compilation.graph();
    if (RemoteBuffer.usedBy(graph).isEmpty()) {
      return;
    }
    Map<Integer, BufferOrder> buffers = new HashMap<>();
    for (Node node : WrittenOrder.ofExchanges(graph)) {
      for (Transfer transfer : Transfer.of(node)) {
        if (transfer.kind().isRemote() && transfer.holds().isEmpty()) {
          buffers
              .computeIfAbsent(transfer.buffer(), id -> new BufferOrder(graph, id))
              .add(node, transfer.kind());
        }
      }
    }
  }
}
