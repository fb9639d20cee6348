package io.benday.transforms.batchserialise;

import io.benday.ir.Node;
import io.benday.ir.Role;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.OpCatalog;
import io.benday.op.OpSpecialist;
import io.benday.op.Operands;
import io.benday.tensor.NotYetKnownException;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Knows along which axes each op keeps its operands' positions apart. */
final class Ways {
  private static final int ONE_AXIS_SOFTMAX_SINCE = 13;

  private final OpCatalog ops;
  private final OpSpecialist pass;
  private final Batch batch;

  Ways(OpCatalog ops, OpSpecialist pass, Batch batch) {
    this.ops = ops;
    this.pass = pass;
    this.batch = batch;
  }

  /** Returns the ways to compute a node in this batch's slices: none, if it must stay whole. */
  List<Way> of(Node node) {
    if (!isFree(node)) {
      return List.of();
    }
    try {
      return all(node).filter(way -> fits(node, way)).toList();
    } catch (NotYetKnownException _) {
      return List.of(); // An axis or a margin is fed.
    }
  }

  private boolean isFree(Node node) {
    Settings settings = node.settings();
    return settings.role() != Role.UPDATE
        && settings.isPrunable()
        && settings.inPlace().isEmpty()
        && !settings.excludedPatterns().contains(pass.name())
        && node.orderedAfter().isEmpty()
        && node.orderedBefore().isEmpty()
        && !node.isDynamic()
        && ops.isPure(node)
        && Stream.concat(node.reads().stream(), node.outputs().stream())
            .allMatch(value -> value.shape().size() > 0);
  }

  private boolean fits(Node node, Way way) {
    return IntStream.range(0, node.inputCount())
            .allMatch(
                i ->
                    !Way.isAxis(way.inputs().get(i))
                        || batch.canCut(node.input(i), way.inputs().get(i)))
        && IntStream.range(0, node.outputs().size())
            .allMatch(
                i ->
                    !Way.isAxis(way.outputs().get(i))
                        || batch.canCut(node.output(i), way.outputs().get(i)));
  }

  private Stream<Way> all(Node node) {
    if (ops.isElementwise(node)) {
      return axes(node.output(0)).mapToObj(axis -> Way.broadcasting(node, axis));
    }
    if (!ops.isKnownTo(pass, node)) {
      return Stream.empty();
    }
    return switch (node.op().qualifiedName()) {
      case "MatMul" -> ProductWays.ofMatMul(node);
      case "Gemm" -> ProductWays.ofGemm(node);
      case "Conv",
          "ConvTranspose",
          "AveragePool",
          "LpPool",
          "GlobalAveragePool",
          "GlobalMaxPool",
          "GlobalLpPool",
          "InstanceNormalization",
          "GroupNormalization",
          "LRN",
          "DepthToSpace",
          "SpaceToDepth",
          "io.benday::ConvInputGrad",
          "io.benday::AveragePoolGrad" ->
          byImage(node);
      // The indices of maxima count through the whole batch, and so do statistics in training.
      case "MaxPool", "BatchNormalization" ->
          node.outputs().size() == 1 && !node.attributes().getFlag("training_mode", false)
              ? byImage(node)
              : Stream.empty();
      case "Resize", "Upsample" ->
          keepsImagesApart(Operands.of(node)) ? byImage(node) : Stream.empty();
      case "io.benday::MaxPoolGrad" -> Stream.of(Way.of(node, 0, 0, 0));
      case "io.benday::ConvWeightGrad" -> Stream.of(Way.of(node, Way.SUM, 0, 0));
      case "io.benday::UniformNoise" -> Stream.of(Way.of(node, 0));
      case "Softmax", "LogSoftmax", "Hardmax" ->
          node.op().version() < ONE_AXIS_SOFTMAX_SINCE
              ? before(node, axis(node, 1))
              : beside(node, axis(node, -1));
      case "LayerNormalization", "RMSNormalization" -> before(node, axis(node, -1));
      case "LpNormalization", "TopK" -> beside(node, axis(node, -1));
      case "Split" -> beside(node, axis(node, 0));
      case "ArgMax", "ArgMin" -> reducing(node, Set.of(axis(node, 0)));
      case "ReduceSum",
          "ReduceMean",
          "ReduceMax",
          "ReduceMin",
          "ReduceProd",
          "ReduceL1",
          "ReduceL2",
          "ReduceSumSquare",
          "ReduceLogSum",
          "ReduceLogSumExp" ->
          reducing(node, reducedAxes(Operands.of(node)));
      case "SoftmaxCrossEntropyLoss", "NegativeLogLikelihoodLoss" -> ofLoss(node);
      default -> ShapeWays.of(node, ops);
    };
  }

  static IntStream axes(Value value) {
    return IntStream.range(0, value.shape().rank());
  }

  static int axis(Node node, long fallback) {
    return node.input(0).shape().axis(node.attributes().getInt("axis", fallback));
  }

  private static Stream<Way> byImage(Node node) {
    return Stream.of(Way.of(node, 0, 0));
  }

  /** Only scales serve a slice as they are: sizes would name the whole batch. */
  private static boolean keepsImagesApart(Operands resize) {
    int scales = resize.opset() < 11 ? 1 : 2;
    return resize.has(scales)
        && !resize.attributes().has("axes")
        && !resize.attributes().getString("coordinate_transformation_mode", "").startsWith("tf_")
        && resize.known(scales).size() > 0
        && resize.known(scales).getDouble(0) == 1;
  }

  private static Stream<Way> before(Node node, int firstMixed) {
    return IntStream.range(0, firstMixed).mapToObj(axis -> Way.broadcasting(node, axis));
  }

  private static Stream<Way> beside(Node node, int mixed) {
    return axes(node.input(0))
        .filter(axis -> axis != mixed)
        .mapToObj(axis -> Way.of(node, axis, axis));
  }

  private static Set<Integer> reducedAxes(Operands reduction) {
    Shape shape = reduction.shape(0);
    long[] named =
        reduction.has(1)
            ? reduction.known(1).toLongArray()
            : reduction.attributes().findInts("axes").orElse(new long[0]);
    boolean all =
        named.length == 0 && !reduction.attributes().getFlag("noop_with_empty_axes", false);
    return (all ? IntStream.range(0, shape.rank()) : Arrays.stream(named).mapToInt(shape::axis))
        .boxed()
        .collect(Collectors.toSet());
  }

  private static Stream<Way> reducing(Node node, Set<Integer> reduced) {
    boolean keepsDims = node.attributes().getFlag("keepdims", true);
    List<Way> ways = new ArrayList<>();
    int outputAxis = 0;
    for (int axis = 0; axis < node.input(0).shape().rank(); axis++) {
      if (!reduced.contains(axis)) {
        ways.add(Way.of(node, outputAxis, axis));
      } else if (node.is("ReduceSum") || node.is("ReduceL1") || node.is("ReduceSumSquare")) {
        ways.add(Way.of(node, Way.SUM, axis));
      } else if (node.is("ReduceMean") && node.input(0).dataType().isFloating()) {
        ways.add(Way.of(node, Way.MEAN, axis));
      }
      outputAxis += keepsDims || !reduced.contains(axis) ? 1 : 0;
    }
    return ways.stream();
  }

  /** A mean that depends on the labels has been {@linkplain MeanLosses separated} by now. */
  private static Stream<Way> ofLoss(Node node) {
    int loss =
        switch (node.attributes().getString("reduction", "mean")) {
          case "none" -> 0;
          case "sum" -> Way.SUM;
          default -> Way.MEAN;
        };
    return Stream.of(
        new Way(
            Way.of(node, 0, 0, 0).inputs(), List.of(loss, 0).subList(0, node.outputs().size())));
  }
}
