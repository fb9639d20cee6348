package io.benday.devices.cpu.passes;

import io.benday.devices.cpu.formula.Spellings;
import io.benday.devices.cpu.ops.CpuOps;
import io.benday.devices.cpu.ops.FloatNodes;
import io.benday.devices.cpu.ops.Reduction;
import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Emitter;
import io.benday.op.NodeDraft;
import io.benday.pass.Transform;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Moves convolutions and pools to the channels-last layout, and carries that layout on through the
 * ops between them. Each moved node is followed by a Transpose back, which the next moved node
 * looks through; so only those at the edges of a region stay.
 */
@Component(service = Transform.class)
public final class ChannelsLast extends CpuPass {
  private static final OpId WEIGHT_GRAD = OpId.benday("ConvWeightGrad");

  public ChannelsLast() {
    super("RoundInFloats", "IntegerProductsInFloats", "FuseAttention");
  }

  @Override
  void rewrite(Editor editor) {
    if (!editor.hasBuiltIn("Transpose", "Reshape")) {
      return;
    }
    Mover mover = new Mover(editor);
    for (Node node : editor.schedule()) {
      // An optimizer's step stays in the layout of the state, so that it can write that in place.
      if (!editor.isFree(node) || node.inputCount() == 0 || node.settings().role() == Role.UPDATE) {
        continue;
      }
      if (node.is("Slice") || node.is("Split")) {
        mover.lookThrough(node);
      } else if (node.is("Transpose")) {
        mover.note(node);
      } else if (node.outputs().size() == 1) {
        mover.move(node);
      }
    }
    mover.computedLast.forEach((first, last) -> editor.removeUnused(List.of(first, last)));
  }

  private static final class Mover {
    private record Conversion(Value value, int rank, Settings settings) {}

    private final Editor editor;

    /** For each value whose elements lie with their channels last, the value in that layout. */
    private final Map<Value, Value> computedLast = new LinkedHashMap<>();

    private final Map<Conversion, Value> converted = new HashMap<>();

    Mover(Editor editor) {
      this.editor = editor;
    }

    void move(Node node) {
      Emitter emitter = editor.emitterFor(node);
      int rank = node.output(0).shape().rank();
      Optional<Value> moved = moveWindowed(node, emitter).or(() -> follow(node, emitter));
      if (moved.isEmpty()) {
        return;
      }
      boolean dropsAxes = Reduction.covers(node) && node.input(0).shape().rank() != rank;
      if (!dropsAxes && !node.is(WEIGHT_GRAD)) {
        Value back = emitter.transpose(moved.get(), CpuOps.toChannelsFirst(rank));
        computedLast.put(back, moved.get());
        emitter.replace(node, List.of(back));
      } else {
        emitter.replace(node, List.of(moved.get()));
      }
    }

    /**
     * A part of a channels-last value is one too. Views compose, so these Transposes cost nothing.
     */
    void lookThrough(Node slicing) {
      if (computedLast.containsKey(slicing.input(0))) {
        for (Value part : slicing.outputs()) {
          computedLast.put(
              part,
              editor
                  .emitterFor(slicing)
                  .transpose(part, CpuOps.toChannelsLast(part.shape().rank())));
        }
      }
    }

    /** A model may itself keep its channels last between convolutions. */
    void note(Node transpose) {
      int rank = transpose.output(0).shape().rank();
      if (isImage(rank) && Editor.transposes(transpose, CpuOps.toChannelsFirst(rank))) {
        computedLast.putIfAbsent(transpose.output(0), transpose.input(0));
      }
    }

    private static boolean isImage(int rank) {
      return rank >= 3 && rank <= CpuOps.MAX_IMAGE_RANK;
    }

    /** Moves an op that is faster with its channels last, wherever its inputs come from. */
    private Optional<Value> moveWindowed(Node node, Emitter emitter) {
      if (!FloatNodes.isEligible(node) || !isImage(node.output(0).shape().rank())) {
        return Optional.empty();
      }
      IntFunction<Value> last = index -> last(node, index);
      NodeDraft draft =
          switch (node.op().qualifiedName()) {
            case "Conv" ->
                emitter.op(
                    CpuOps.CONV,
                    last.apply(0),
                    node.input(1),
                    node.hasInput(2) ? node.input(2) : null);
            case "MaxPool" -> emitter.op(CpuOps.MAX_POOL, last.apply(0));
            case "AveragePool" -> emitter.op(CpuOps.AVERAGE_POOL, last.apply(0));
            case "io.benday::MaxPoolGrad" ->
                emitter.op(CpuOps.MAX_POOL_GRAD, last.apply(0), last.apply(1));
            case "io.benday::ConvInputGrad" ->
                emitter.op(CpuOps.CONV_INPUT_GRAD, last.apply(0), node.input(1), node.input(2));
            case "io.benday::ConvWeightGrad" ->
                emitter.op(CpuOps.CONV_WEIGHT_GRAD, last.apply(0), last.apply(1), node.input(2));
            default -> null;
          };
      return draft == null ? Optional.empty() : Optional.of(draft.with(node.attributes()).output());
    }

    /** Moves an op that works in either layout, if an input has its channels last already. */
    private Optional<Value> follow(Node node, Emitter emitter) {
      if (node.is("Gather")
          && node.input(1).shape().rank() == 1
          && computedLast.containsKey(node.input(0))) {
        Attributes attributes = withAxisMoved(node, node.attributes().getInt("axis", 0));
        return Optional.of(
            emitter.op(node.op(), last(node, 0), node.input(1)).with(attributes).output());
      }
      if (Reduction.covers(node)) {
        return computedLast.containsKey(node.input(0))
            ? moveReduction(node, emitter)
            : Optional.empty();
      }
      Shape shape = node.output(0).shape();
      boolean follows =
          node.reads().stream()
              .anyMatch(
                  read -> computedLast.containsKey(read) && read.shape().rank() == shape.rank());
      if (!follows || !(Spellings.covers(node) || node.is("Concat"))) {
        return Optional.empty();
      }
      List<@Nullable Value> inputs = new ArrayList<>();
      for (int index = 0; index < node.inputCount(); index++) {
        inputs.add(node.hasInput(index) ? last(node, index) : null);
      }
      Attributes attributes =
          node.is("Concat")
              ? withAxisMoved(node, node.attributes().getInt("axis"))
              : node.attributes();
      return Optional.of(emitter.op(node.op(), inputs).with(attributes).output());
    }

    private static Attributes withAxisMoved(Node node, long axis) {
      Shape shape = node.output(0).shape();
      return node.attributes().with("axis", CpuOps.toChannelsFirst(shape.rank())[shape.axis(axis)]);
    }

    private Optional<Value> moveReduction(Node node, Emitter emitter) {
      Value x = Objects.requireNonNull(computedLast.get(node.input(0)));
      int rank = x.shape().rank();
      Reduction first = Reduction.of(node);
      // Where axes are dropped, those that stay must be in the same order in both layouts.
      boolean sameOrder = first.reduces(1) || IntStream.range(2, rank).allMatch(first::reduces);
      if (first.axes().isEmpty() || !(first.keepsRank() || sameOrder)) {
        return Optional.empty();
      }
      long[] movedTo = CpuOps.toChannelsFirst(rank);
      List<Integer> axes = first.axes().stream().map(axis -> (int) movedTo[axis]).sorted().toList();
      return Optional.of(
          new Reduction(first.type(), x.shape(), axes, first.keepsRank()).spell(emitter, x));
    }

    /**
     * Returns a node's input with its channels last, at the rank of the node's result. Nodes share
     * a conversion, so it has an emitter of its own, and takes no one's ordering constraints.
     */
    private Value last(Node node, int index) {
      Value input = node.input(index);
      int rank = node.output(0).shape().rank();
      int missing = rank - input.shape().rank();
      if (missing == 0 && computedLast.containsKey(input)) {
        return computedLast.get(input);
      }
      if (missing > 0 && input.shape().size() == 1) {
        return input;
      }
      return converted.computeIfAbsent(
          new Conversion(input, rank, node.settings()),
          _ -> {
            Emitter emitter = editor.emitterFor(node);
            long[] padded =
                LongStream.concat(
                        LongStream.generate(() -> 1).limit(missing),
                        Arrays.stream(input.shape().dims()))
                    .toArray();
            return emitter.transpose(
                missing == 0 ? input : emitter.reshape(input, padded), CpuOps.toChannelsLast(rank));
          });
    }
  }
}
