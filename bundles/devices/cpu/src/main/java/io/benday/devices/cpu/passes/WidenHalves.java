package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.CpuDevice;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.ir.Attribute;
import io.benday.ir.Node;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Assembly;
import io.benday.op.Emitter;
import io.benday.op.OpDefinition;
import io.benday.op.Stochastic;
import io.benday.op.View;
import io.benday.pass.Compilation;
import io.benday.pass.PatternLevel;
import io.benday.pass.Phase;
import io.benday.pass.Transform;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Computes float16 and bfloat16 nodes in float32, for which there are fast kernels and fusions. In
 * inference, values stay wide from one node to the next. In training only the products are widened,
 * and each result is rounded, so that gradients overflow and vanish as their type says.
 */
@Component(service = Transform.class)
public final class WidenHalves implements Transform, CpuOps.Specialist {
  /** A graph with only smaller halves gains little, and keeps the rounding after each op. */
  private static final long FEWEST_ELEMENTS = 1024;

  private static final Set<String> PRODUCTS =
      Set.of("MatMul", "Gemm", "Conv", "ConvInputGrad", "ConvWeightGrad");

  /** What these compute depends on their operands' types, or on no element at all. */
  private static final Set<String> TYPE_BOUND =
      Set.of(
          "Cast",
          "CastLike",
          "BitCast",
          "Shape",
          "Size",
          "Range",
          "EyeLike",
          "QuantizeLinear",
          "DequantizeLinear");

  /** These only pick elements, so a table that they read may as well stay narrow. */
  private static final Set<String> LOOKUPS = Set.of("Gather", "GatherElements", "GatherND");

  @Override
  public String name() {
    return "WidenHalves";
  }

  @Override
  public Set<Phase> phases() {
    return Set.of(Phase.SPECIALISE, Phase.SIMPLIFY);
  }

  @Override
  public Set<String> follows() {
    return Set.of("ConstantFolding");
  }

  @Override
  public void apply(Compilation compilation) {
    if (compilation.deviceName().equals(CpuDevice.NAME)
        && compilation.patterns().isEnabled(name(), PatternLevel.DEFAULT)) {
      List<Node> schedule = Scheduler.quickSchedule(compilation.graph());
      if (schedule.stream()
          .flatMap(node -> node.reads().stream())
          .anyMatch(WidenHalves::isLargeHalf)) {
        Widener widener = new Widener(compilation);
        schedule.forEach(widener::visit);
        widener.removeUnusedCasts();
      }
    }
  }

  private static boolean isHalf(Value value) {
    return value.type() instanceof TensorType type
        && (type.dataType() == DataType.FLOAT16 || type.dataType() == DataType.BFLOAT16);
  }

  private static boolean isLargeHalf(Value value) {
    return isHalf(value) && value.type().isStatic() && value.shape().size() >= FEWEST_ELEMENTS;
  }

  /** The type of a quantised op's scale says how it rounds, so such ops stay as they are. */
  private static boolean isUnquantisedTensor(Value value) {
    return value.type() instanceof TensorType type
        && !(type.dataType().isNumeric() && type.dataType().bitSize() <= Byte.SIZE);
  }

  private final class Widener {
    private final Compilation compilation;
    private final boolean training;

    /** The float32 values that halves were rounded from. */
    private final Map<Value, Value> unrounded = new HashMap<>();

    private final Map<Value, Value> widened = new HashMap<>();
    private final List<Value> rounded = new ArrayList<>();

    Widener(Compilation compilation) {
      this.compilation = compilation;
      this.training = compilation.training().isPresent();
    }

    void visit(Node node) {
      if (node.reads().stream().noneMatch(WidenHalves::isHalf) || !isFree(node)) {
        return;
      }
      if (node.is("Cast") && node.output(0).dataType() == DataType.FLOAT32) {
        Optional.ofNullable(unrounded.get(node.input(0)))
            .ifPresent(wide -> compilation.emitterFor(node).replace(node, List.of(wide)));
      } else if (gains(node)) {
        widen(node);
      }
    }

    private boolean isFree(Node node) {
      return compilation.ops().isKnownTo(WidenHalves.this, node)
          && compilation.ops().isPure(node)
          && node.settings().isPrunable()
          && !node.settings().excludedPatterns().contains(name())
          && node.attributes().asMap().values().stream()
              .noneMatch(Attribute.OfGraph.class::isInstance)
          && Stream.concat(node.reads().stream(), node.outputs().stream())
              .allMatch(WidenHalves::isUnquantisedTensor);
    }

    private boolean gains(Node node) {
      String type = node.op().type();
      if (training) {
        return PRODUCTS.contains(type);
      }
      OpDefinition definition = compilation.ops().definition(node);
      if (definition instanceof View || definition instanceof Assembly || LOOKUPS.contains(type)) {
        return node.reads().stream().anyMatch(unrounded::containsKey);
      }
      return !TYPE_BOUND.contains(type) && !(definition instanceof Stochastic);
    }

    private void widen(Node node) {
      List<@Nullable Value> inputs = new ArrayList<>();
      for (Value input : node.inputs()) {
        inputs.add(input != null && isHalf(input) ? wide(input, node) : input);
      }
      Emitter emitter = compilation.emitterFor(node);
      List<Value> results =
          emitter.op(node.op(), inputs).with(node.attributes()).outputs(node.outputs().size());
      List<Value> replacements = new ArrayList<>();
      for (Value output : node.outputs()) {
        Value result = results.get(replacements.size());
        Value replacement =
            result.dataType() == output.dataType()
                ? result
                : emitter.cast(result, output.dataType());
        if (!training && !replacement.equals(result)) {
          unrounded.put(replacement, result);
          rounded.add(replacement);
        }
        replacements.add(replacement);
      }
      emitter.replace(node, replacements);
    }

    private Value wide(Value half, Node reader) {
      if (training) {
        return compilation.emitterFor(reader).cast(half, DataType.FLOAT32);
      }
      Value known = unrounded.get(half);
      return known != null ? known : widened.computeIfAbsent(half, _ -> cast(half, reader));
    }

    /** Whether there is room to keep a large constant wide is for {@link ExpandWeights} to say. */
    private Value cast(Value half, Node reader) {
      Optional<Tensor> data = half.constant();
      if (data.isPresent() && data.get().size() <= ExpandWeights.ALWAYS_EXPANDED) {
        return compilation.emitterFor(reader).constant(data.get().cast(DataType.FLOAT32));
      }
      Settings settings = reader.settings().withExcludedPatterns(Set.of("ConstantFolding"));
      return compilation
          .emitter(data.isPresent() ? settings : reader.settings())
          .cast(half, DataType.FLOAT32);
    }

    void removeUnusedCasts() {
      for (Value half : rounded) {
        half.producer()
            .filter(cast -> !half.isUsed() && cast.orderedBefore().isEmpty())
            .ifPresent(compilation.graph()::remove);
      }
    }
  }
}
