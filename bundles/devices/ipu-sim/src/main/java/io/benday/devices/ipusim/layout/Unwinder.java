package io.benday.devices.ipusim.layout;

import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.plugin.Option;
import io.benday.plugin.Options;
import io.benday.tensor.TensorType;
import io.benday.tile.TileGraph;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Site;
import io.benday.tile.lowering.TileKernel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Creates the tensors that no op computes. It looks for later kernels that prefer a layout for
 * them, and unwinds that layout back through the ops in between.
 */
public final class Unwinder {
  /** Without it every such tensor is mapped linearly, which shows what unwinding saves. */
  public static final Option<Boolean> ENABLED = Option.flag("enableUnwinding", true);

  /**
   * A new mapped variable.
   *
   * @param efficient whether a kernel laid out any of it; if not, it is linear
   */
  public record Created(TileTensor tensor, boolean efficient) {}

  private record Request(Node node, TileGraph graph, Options options, String name)
      implements Site {}

  private record Preference(Value.Use use, int ipu) {}

  private final Kernels kernels;
  private final Options options;
  private final CreatorSearch search;

  /** The parts of one concatenation take their places in one layout. */
  private final Map<Preference, TileTensor> shared = new HashMap<>();

  public Unwinder(
      Kernels kernels, List<Node> schedule, List<Graph.Update> updates, Options options) {
    this.kernels = kernels;
    this.options = options;
    search = new CreatorSearch(kernels, schedule, updates);
  }

  /**
   * Adds a variable for a value of known shape. Where its reader is on another IPU, it gets the
   * same tiles of this one.
   */
  public Created create(Value value, TileGraph ipu, int ipuNumber) {
    String name = value.name();
    TensorType type = value.tensorType();
    List<Candidate> candidates =
        options.get(ENABLED) && type.shape().size() > 0 ? search.from(value) : List.of();
    if (candidates.isEmpty()) {
      return linear(name, type, ipu);
    }
    if (candidates.getFirst().route.moves().isEmpty()) {
      TileTensor whole = preferred(candidates.getFirst(), name, ipu).reshape(type.shape());
      boolean cast = whole.dataType() != type.dataType();
      return new Created(cast ? ipu.addClone(name, type.dataType(), whole) : whole, true);
    }
    Patchwork patchwork = new Patchwork(ipu, name, type);
    for (Candidate candidate : candidates) {
      if (!patchwork.isComplete()) {
        patchwork.claim(
            candidate.route.origins(),
            () ->
                shared.computeIfAbsent(
                    new Preference(candidate.use, ipuNumber),
                    _ -> preferred(candidate, name, ipu)));
      }
    }
    return patchwork.isEmpty() ? linear(name, type, ipu) : new Created(patchwork.finish(), true);
  }

  private static Created linear(String name, TensorType type, TileGraph ipu) {
    TileTensor tensor = ipu.addVariable(name, type);
    ipu.mapLinearlyInTurn(tensor);
    return new Created(tensor, false);
  }

  private TileTensor preferred(Candidate candidate, String name, TileGraph ipu) {
    Request request = new Request(candidate.use.node(), ipu, options, name);
    return kernels.blaming(
        candidate.kernel,
        request.node,
        () -> createInput(candidate.kernel, request, candidate.use.index()));
  }

  private static TileTensor createInput(TileKernel kernel, Request request, int input) {
    TileTensor layout = kernel.createInput(request, input);
    TensorType expected = request.tensor(input);
    if (!layout.type().equals(expected)) {
      throw new IllegalStateException(
          "it laid out input %d, of type %s, as %s".formatted(input, expected, layout));
    }
    return layout;
  }
}
