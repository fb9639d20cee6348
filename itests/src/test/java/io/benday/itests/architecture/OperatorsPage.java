package io.benday.itests.architecture;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.benday.cpu.CpuKernel;
import io.benday.device.DeviceKernel;
import io.benday.ir.OpId;
import io.benday.op.Assembly;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.OpDefinition;
import io.benday.op.PlainKernel;
import io.benday.op.Stochastic;
import io.benday.op.Unrollable;
import io.benday.op.View;
import io.benday.plugin.Registry;
import io.benday.tile.lowering.TileKernel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes the tables of {@code docs/operators.md} from a registry. */
record OperatorsPage(Registry registry) {
  /** An op that passes any gradient on does so to one of its first few inputs. */
  private static final int INPUTS_ASKED = 4;

  /** The cpu device's passes turn these into ops of its own, which have the kernels. */
  private static final Set<String> REWRITTEN_FOR_CPU =
      Set.of(
          "MaxPool",
          "AveragePool",
          "io.benday::MaxPoolGrad",
          "io.benday::ConvInputGrad",
          "io.benday::ConvWeightGrad");

  /** The simulator lowers these itself, without a kernel. */
  private static final Set<String> KNOWN_TO_TILES =
      Set.of(
          "DepthToSpace",
          "SpaceToDepth",
          "Tile",
          "Trilu",
          "IpuCopy",
          "ReplicatedAllGather",
          "ReplicatedAllReduce",
          "ReplicatedReduceScatter",
          "Init",
          "RemoteLoad",
          "RemoteStore",
          "HostLoad",
          "HostStore",
          "MultiExchange");

  String tables() {
    Comparator<String> standardFirst =
        Comparator.comparing((String domain) -> !domain.startsWith(OpId.ONNX))
            .thenComparing(Comparator.naturalOrder());
    Map<String, List<OpDefinition>> byDomain =
        registry.all(OpDefinition.class).stream()
            .filter(op -> !op.getClass().getPackageName().startsWith("io.benday.devices."))
            .collect(
                groupingBy(op -> op.id().domain(), () -> new TreeMap<>(standardFirst), toList()));
    return byDomain.entrySet().stream()
        .map(domain -> table(domain.getKey(), domain.getValue()))
        .collect(joining("\n"));
  }

  private String table(String domain, List<OpDefinition> ops) {
    Map<String, List<OpDefinition>> byType =
        ops.stream().collect(groupingBy(op -> op.id().type(), TreeMap::new, toList()));
    return """
        ## %s

        | Op | From opset | Gradient | `cpu` | `reference` | `ipu-sim` |
        |---|---|---|---|---|---|
        """
            .formatted(domain)
        + byType.values().stream().map(this::row).collect(joining());
  }

  private String row(List<OpDefinition> definitions) {
    List<OpDefinition> versions =
        definitions.stream().sorted(Comparator.comparingInt(op -> op.id().version())).toList();
    OpDefinition op = versions.getLast();
    boolean fastOnCpu = hasKernel(CpuKernel.class, op) || REWRITTEN_FOR_CPU.contains(op.name());
    boolean onTiles =
        hasKernel(TileKernel.class, op)
            || op instanceof Assembly
            || (KNOWN_TO_TILES.contains(op.id().type())
                && (op instanceof PlainKernel || !(op instanceof Decomposable)));
    return "| %s | %d | %s | %s | %s | %s |\n"
        .formatted(
            op.id().type(),
            versions.getFirst().id().version(),
            gradient(op),
            fastOnCpu ? "fast" : otherwise(op, "plain"),
            op instanceof PlainKernel && !draws(op) ? "plain" : "parts",
            onTiles ? "tiles" : otherwise(op, "host"));
  }

  private static String gradient(OpDefinition op) {
    if (op instanceof Differentiable rule) {
      return IntStream.range(0, INPUTS_ASKED).anyMatch(rule::isDifferentiable) ? "yes" : "stops";
    }
    return op instanceof Decomposable || op instanceof Unrollable ? "parts" : "";
  }

  /** A random op is replaced by pure ones before any device sees it. */
  private static boolean draws(OpDefinition op) {
    return op instanceof Stochastic && !op.isPure();
  }

  private static String otherwise(OpDefinition op, String lastResort) {
    return op instanceof View
        ? "view"
        : op instanceof Decomposable || draws(op) ? "parts" : lastResort;
  }

  private boolean hasKernel(Class<? extends DeviceKernel> kind, OpDefinition op) {
    return registry.all(kind).stream()
        .flatMap(kernel -> kernel.ops().stream())
        .anyMatch(op.id()::isSameOp);
  }
}
