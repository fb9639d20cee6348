package io.benday.devices.ipusim.lowering;

import io.benday.device.Placement;
import io.benday.devices.ipusim.layout.Kernels;
import io.benday.error.BendayException;
import io.benday.error.RunFailedException;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.OpCatalog;
import io.benday.op.OpSpecialist;
import io.benday.op.Operands;
import io.benday.op.View;
import io.benday.remote.Transfer;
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
import java.util.function.Supplier;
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
      for (OpId op : kernel.ops()) {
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
    try {
      return ops.consult(node, () -> asView(Operands.of(node)));
    } catch (NotYetKnownException _) {
      return new Form.OnHost();
    }
  }

  private Form asView(Operands operands) {
    return switch (ops.definition(operands.node())) {
      case View view ->
          new Form.Viewing(
              IntStream.range(0, operands.outputCount())
                  .mapToObj(output -> view.elementMap(operands, output))
                  .toList());
      case Assembly assembly -> {
        List<ElementMap> placements = assembly.placements(operands);
        boolean paddingIsKnown =
            IntStream.range(placements.size(), operands.inputCount())
                .allMatch(input -> !operands.has(input) || operands.findKnown(input).isPresent());
        yield placements.isEmpty() || !paddingIsKnown
            ? new Form.OnHost()
            : new Form.Assembling(placements);
      }
      default -> new Form.OnHost();
    };
  }

  @Override
  public <T> T blaming(TileKernel kernel, Node node, Supplier<T> call) {
    try {
      return call.get();
    } catch (BendayException e) {
      throw e.at(node.toString());
    } catch (RuntimeException | LinkageError e) {
      throw new RunFailedException(
          node + ": kernel " + ops.registry().describe(kernel) + " failed with " + e, e);
    }
  }
}
