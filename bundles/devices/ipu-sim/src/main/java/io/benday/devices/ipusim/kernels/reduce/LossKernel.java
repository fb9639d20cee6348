package io.benday.devices.ipusim.kernels.reduce;

import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tile.ComputeSet;
import io.benday.tile.Field;
import io.benday.tile.Indices;
import io.benday.tile.Program;
import io.benday.tile.TileTensor;
import io.benday.tile.lowering.Growth;
import io.benday.tile.lowering.TileKernel;
import io.benday.tile.ops.BinaryOp;
import io.benday.tile.ops.Reduction;
import io.benday.tile.ops.UnaryOp;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The classification losses: a gather of each label's log-probability, and a reduction. */
@Component(service = TileKernel.class)
public final class LossKernel implements TileKernel {
  private static final int LABELS = 1;
  private static final int WEIGHTS = 2;
  private static final int CLASS_AXIS = 1;

  @Override
  public Set<OpId> ops() {
    return Nodes.onnx("NegativeLogLikelihoodLoss", "SoftmaxCrossEntropyLoss");
  }

  /** Without classes there is no score to stand in for an ignored label's. */
  @Override
  public boolean accepts(Operands operands) {
    return operands.shape(0).dim(CLASS_AXIS) > 0;
  }

  @Override
  public List<TileTensor> grow(Growth growth) {
    ReductionSteps steps = new ReductionSteps(growth);
    TileTensor logarithms =
        Nodes.opOf(growth).equals("SoftmaxCrossEntropyLoss")
            ? steps.logSoftmax(CLASS_AXIS)
            : growth.input(0);
    Shape samples = logarithms.shape().withDim(CLASS_AXIS, 1);
    TileTensor labels =
        steps.graph().addVariable(steps.name("labels"), DataType.INT32, samples.dims());
    steps.graph().mapLinearlyInTurn(labels);
    TileTensor counted = steps.graph().addClone(steps.name("counted"), DataType.BOOL, labels);
    checkLabels(steps, labels, counted);

    TileTensor picked =
        new Indexing.Elements(samples, CLASS_AXIS).gather(steps, logarithms, labels);
    TileTensor losses = steps.update(UnaryOp.NEGATE, steps.cast(picked, steps.wideType()));
    TileTensor weights = steps.scalarLike(losses, 1);
    if (growth.has(WEIGHTS)) {
      weights =
          Indexing.Rows.along(growth.shape(WEIGHTS), samples, 0)
              .gather(steps, steps.wideInput(WEIGHTS), labels)
              .reshape(samples);
      steps.update(BinaryOp.MULTIPLY, losses, weights);
    }
    losses = steps.zeroUnless(counted, losses);
    TileTensor loss =
        switch (growth.attributes().getString("reduction", "mean")) {
          case "none" -> losses;
          case "sum" -> sum(steps, losses);
          default ->
              steps.update(
                  BinaryOp.DIVIDE,
                  sum(steps, losses),
                  sum(steps, steps.zeroUnless(counted, weights)));
        };
    return steps.outputs(loss, logarithms);
  }

  private static TileTensor sum(ReductionSteps steps, TileTensor x) {
    return steps.reduce(Reduction.ADD, x.flatten(), 0);
  }

  private static void checkLabels(ReductionSteps steps, TileTensor labels, TileTensor counted) {
    Growth growth = steps.growth();
    long classes = growth.shape(0).dim(CLASS_AXIS);
    OptionalLong ignored =
        growth.attributes().has("ignore_index")
            ? OptionalLong.of(growth.attributes().getInt("ignore_index"))
            : OptionalLong.empty();
    TileTensor given = growth.input(LABELS);
    ComputeSet check = steps.graph().addComputeSet(steps.name("labels"));
    for (Map.Entry<Integer, List<Indices>> onTile : steps.graph().regions(labels).entrySet()) {
      for (Indices region : onTile.getValue()) {
        check.add(
            onTile.getKey(),
            new LabelCheck(region, classes, ignored),
            Field.input(given.select(region)),
            Field.output(labels.select(region)),
            Field.output(counted.select(region)));
      }
    }
    steps.program().add(Program.execute(check));
  }
}
