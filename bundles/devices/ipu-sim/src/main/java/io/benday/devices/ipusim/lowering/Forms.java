package io.benday.devices.ipusim.lowering;

import io.benday.devices.ipusim.layout.Kernels;
import io.benday.internal.compiler.ElementMaps;
import io.benday.internal.compiler.Placement;
import io.benday.internal.compiler.Replicas;
import io.benday.internal.compiler.Transfer;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.op.OpSpecialist;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.ElementMap;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.TensorType;
import io.benday.tile.lowering.TileKernel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Chooses each node's {@link Form} from one registry snapshot. Immutable. */
public final class Forms implements Kernels {
  /** The ops that the device itself knows are Benday's own definitions of them. */
  private static final OpSpecialist DEVICE = () -> "ipu-sim";

  private final OpCatalog ops;
  private final Map<String, List<TileKernel>> kernelsByOp = new HashMap<>();

  public Forms(OpCatalog ops) {
    this.ops = ops;
    for (TileKernel kernel : ops.registry().all(TileKernel.class)) {
      for (OpId op : blaming(kernel, null, () -> List.copyOf(kernel.ops()))) {
        kernelsByOp.computeIfAbsent(op.qualifiedName(), _ -> new ArrayList<>()).add(kernel);
      }
    }
  }

  @Override
  public OpCatalog ops() {
    return ops;
  }

  /** Returns whether tiles can hold a value: it is a tensor of known shape, and not of strings. */
  public static boolean fitsTiles(Value value) {
    return value.type() instanceof TensorType type
        && type.isStatic()
        && type.dataType() != DataType.STRING;
  }

  private static boolean fitsTiles(Node node) {
    return node.reads().stream().allMatch(Forms::fitsTiles)
        && node.outputs().stream().allMatch(Forms::fitsTiles);
  }

  public Form of(Node node) {
    if (!fitsTiles(node)) {
      return new Form.OnHost();
    }
    return kernelFor(node).<Form>map(Form.ByKernel::new).orElseGet(() -> withoutKernel(node));
  }

  /** Returns the highest-ranked kernel that accepts a node. */
  @Override
  public Optional<TileKernel> kernelFor(Node node) {
    return kernelsByOp.getOrDefault(node.op().qualifiedName(), List.of()).stream()
        .filter(kernel -> fitsTiles(node) && ops.isKnownTo(kernel, node))
        .filter(kernel -> accepts(kernel, node))
        .findFirst();
  }

  private boolean accepts(TileKernel kernel, Node node) {
    return blaming(
        kernel,
        node,
        () -> {
          try {
            return kernel.accepts(Operands.of(node));
          } catch (NotYetKnownException _) {
            return false;
          }
        });
  }

  private Form withoutKernel(Node node) {
    if (ops.isKnownTo(DEVICE, node)) {
      if (node.is(Placement.IPU_COPY)) {
        return new Form.BetweenIpus();
      } else if (Replicas.isCollective(node)) {
        return new Form.AmongReplicas();
      } else if (node.is(Transfer.INIT)) {
        return new Form.Zeros();
      } else if (Transfer.isExchange(node)) {
        return new Form.Transferring();
      }
    }
    Form view = asView(node);
    return view instanceof Form.OnHost && ops.isKnownTo(DEVICE, node) && Rearrangements.covers(node)
        ? new Form.Rearranging()
        : view;
  }

  private Form asView(Node node) {
    List<ElementMap> maps = ElementMaps.ofView(ops, node);
    if (!maps.isEmpty()) {
      return new Form.Viewing(maps);
    }
    List<ElementMap> placements = ElementMaps.ofAssembly(ops, node);
    Operands operands = Operands.of(node);
    boolean paddingIsKnown =
        IntStream.range(placements.size(), operands.inputCount())
            .allMatch(input -> !operands.has(input) || operands.findKnown(input).isPresent());
    return placements.isEmpty() || !paddingIsKnown
        ? new Form.OnHost()
        : new Form.Assembling(placements);
  }
}
