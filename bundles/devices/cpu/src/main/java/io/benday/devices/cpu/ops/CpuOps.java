package io.benday.devices.cpu.ops;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Expansion;
import io.benday.op.OpDefinition;
import io.benday.op.OpSpecialist;
import io.benday.op.Operands;
import io.benday.tensor.Shape;
import java.util.stream.LongStream;

/** The ids of the device's ops, and what their definitions share. */
public final class CpuOps {
  private static final String DOMAIN = "io.benday.cpu";

  public static final OpId MATMUL = id("FusedMatMul");
  public static final OpId ATTENTION = id("FusedAttention");
  public static final OpId ELEMENTWISE = id("FusedElementwise");
  public static final OpId REDUCTION = id("FusedReduction");
  public static final OpId CONV = id("ChannelsLastConv");
  public static final OpId CONV_INPUT_GRAD = id("ChannelsLastConvInputGrad");
  public static final OpId CONV_WEIGHT_GRAD = id("ChannelsLastConvWeightGrad");
  public static final OpId MAX_POOL = id("ChannelsLastMaxPool");
  public static final OpId MAX_POOL_GRAD = id("ChannelsLastMaxPoolGrad");
  public static final OpId AVERAGE_POOL = id("ChannelsLastAveragePool");

  /** The channels-last ops take images of up to three spatial axes. */
  public static final int MAX_IMAGE_RANK = 5;

  /** The position of the optional bias among a fused matmul's or convolution's inputs. */
  public static final int BIAS = 2;

  /** The position of the optional residual, which has the result's shape. */
  public static final int RESIDUAL = 3;

  /** A flag on a convolution of integers, whose sums no method may round. */
  public static final String EXACT = "exact";

  /** A pass or kernel of this bundle, which knows the device's ops as well as the standard ones. */
  public interface Specialist extends OpSpecialist {
    @Override
    default boolean isWrittenFor(OpDefinition definition) {
      return OpSpecialist.super.isWrittenFor(definition)
          || definition.getClass().getPackageName().equals(CpuOps.class.getPackageName());
    }
  }

  private CpuOps() {}

  private static OpId id(String type) {
    return new OpId(DOMAIN, type, 1);
  }

  /** Returns the permutation that moves the channels from axis 1 to the end. */
  public static long[] toChannelsLast(int rank) {
    return LongStream.range(0, rank)
        .map(axis -> axis == 0 ? 0 : axis == rank - 1 ? 1 : axis + 1)
        .toArray();
  }

  /** Returns the permutation that moves the channels from the end to axis 1. */
  public static long[] toChannelsFirst(int rank) {
    return LongStream.range(0, rank)
        .map(axis -> axis == 0 ? 0 : axis == 1 ? rank - 1 : axis - 1)
        .toArray();
  }

  /** Returns whether a shape is that of one row, which can serve as a product's bias. */
  public static boolean isRow(Shape shape, long columns) {
    return shape.rank() > 0 && shape.dim(-1) == columns && shape.size() == columns;
  }

  /** Returns a Softmax's axis. Before opset 13 it normalises over all later axes too. */
  public static int softmaxAxis(Operands softmax) {
    return softmax
        .shape(0)
        .axis(softmax.attributes().getInt("axis", softmax.opset() < 13 ? 1 : -1));
  }

  /** Spells out what a fused product does after multiplying. */
  static Value spellEpilogue(Expansion node, Value product) {
    Value biased = node.has(BIAS) ? node.add(product, node.input(BIAS)) : product;
    Value sum = node.has(RESIDUAL) ? node.add(biased, node.input(RESIDUAL)) : biased;
    return Activation.of(node.attributes()).spell(node, sum);
  }
}
