package io.benday.devices.cpu.plan;

import io.benday.cpu.CpuKernel;
import io.benday.device.Backend;
import io.benday.device.Plan;
import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.internal.plugin.Blame;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.op.OpCatalog;
import io.benday.op.Operands;
import io.benday.op.View;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What the plans of one session share. */
public final class CpuBackend implements Backend {
  final OpCatalog ops;
  final Workers workers;
  final WeightCache weights;

  private final Map<String, List<CpuKernel>> kernelsByOp = new HashMap<>();

  /** One for each run that has been in progress at once. The last one used is still in cache. */
  private final Deque<Workspace> idleWorkspaces = new ConcurrentLinkedDeque<>();

  public CpuBackend(OpCatalog ops, int threads, long weightBudget) {
    this.ops = ops;
    this.workers = new Workers(threads);
    this.weights = new WeightCache(weightBudget);
    for (CpuKernel kernel : ops.registry().all(CpuKernel.class)) {
      for (OpId op : blame(kernel).call(null, () -> List.copyOf(kernel.ops()))) {
        kernelsByOp.computeIfAbsent(op.qualifiedName(), _ -> new ArrayList<>()).add(kernel);
      }
    }
  }

  @Override
  public boolean hasKernel(Node node) {
    return findKernel(node).isPresent() || ops.definition(node) instanceof View;
  }

  Optional<CpuKernel> findKernel(Node node) {
    if (!FloatNodes.isEligible(node)) {
      return Optional.empty();
    }
    return kernelsByOp.getOrDefault(node.op().qualifiedName(), List.of()).stream()
        .filter(kernel -> ops.isKnownTo(kernel, node))
        .filter(kernel -> blame(kernel).call(node, () -> kernel.accepts(Operands.of(node))))
        .findFirst();
  }

  Blame blame(CpuKernel kernel) {
    return new Blame(ops.registry(), "kernel", kernel);
  }

  @Override
  public Plan lower(Graph graph, List<Node> schedule) {
    return new Lowering(this, graph).lower(schedule);
  }

  Workspace borrowWorkspace() {
    Workspace idle = idleWorkspaces.pollFirst();
    return idle == null ? new Workspace(workers.threads()) : idle;
  }

  void returnWorkspace(Workspace workspace) {
    idleWorkspaces.addFirst(workspace);
  }

  @Override
  public void close() {
    workers.close();
    idleWorkspaces.clear();
  }
}
