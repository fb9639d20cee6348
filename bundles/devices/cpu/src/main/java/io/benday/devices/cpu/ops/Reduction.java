package io.benday.devices.cpu.ops;

import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.tensor.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a sum, mean, maximum or minimum does, however its node says so.
 *
 * @param type the ONNX op that does it, given the axes
 * @param axes in ascending order
 */
public record Reduction(String type, Shape input, List<Integer> axes, boolean keepsRank) {
  private static final Map<String, String> TYPES =
      Map.of(
          "ReduceSum", "ReduceSum",
          "ReduceMean", "ReduceMean",
          "ReduceMax", "ReduceMax",
          "ReduceMin", "ReduceMin",
          "GlobalAveragePool", "ReduceMean",
          "GlobalMaxPool", "ReduceMax");

  public static Stream<OpId> ops() {
    return TYPES.keySet().stream().map(OpId::onnx);
  }

  /** Returns whether a node is one of the ordinary reductions, over axes that are known. */
  public static boolean covers(Node node) {
    return node.is(node.op().type())
        && TYPES.containsKey(node.op().type())
        && (!node.hasInput(1) || node.input(1).constant().isPresent());
  }

  /** Takes a node that this {@link #covers}, or a {@link FusedReduction}. */
  public static Reduction of(Node node) {
    Attributes attributes = node.attributes();
    boolean fused = node.is(CpuOps.REDUCTION);
    Shape x =
        fused
            ? attributes.getGraph(FusedElementwise.BODY).outputs().getFirst().value().shape()
            : node.input(0).shape();
    long[] stated =
        !fused && node.hasInput(1)
            ? node.input(1).constant().orElseThrow().toLongArray()
            : attributes.findInts("axes").orElse(new long[0]);
    IntStream axes =
        stated.length > 0 || attributes.getFlag("noop_with_empty_axes", false)
            ? Arrays.stream(stated).mapToInt(x::axis).sorted()
            : IntStream.range(node.op().type().startsWith("Global") ? 2 : 0, x.rank());
    String type =
        fused ? attributes.getString("type") : Objects.requireNonNull(TYPES.get(node.op().type()));
    return new Reduction(type, x, axes.boxed().toList(), attributes.getFlag("keepdims", true));
  }

  public boolean reduces(int axis) {
    return axes.contains(axis);
  }

  Shape output() {
    return Shape.of(
        IntStream.range(0, input.rank())
            .filter(axis -> keepsRank || !reduces(axis))
            .mapToLong(axis -> reduces(axis) ? 1 : input.dim(axis))
            .toArray());
  }

  /** Returns the attributes, beside its body, of the fused node that does this. */
  public Attributes attributes() {
    return Attributes.NONE
        .with("type", type)
        .with("axes", axisNumbers())
        .with("keepdims", keepsRank);
  }

  /** Emits the ordinary op. There must be an axis. */
  public Value spell(Emitter emitter, Value x) {
    return emitter.op(type, x, emitter.longs(axisNumbers())).with("keepdims", keepsRank).output();
  }

  private long[] axisNumbers() {
    return axes.stream().mapToLong(axis -> axis).toArray();
  }
}
