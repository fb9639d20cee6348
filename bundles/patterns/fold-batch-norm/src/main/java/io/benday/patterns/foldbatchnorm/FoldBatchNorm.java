package io.benday.patterns.foldbatchnorm;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.constant;
import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.op.Operands;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * With fixed statistics, batch normalisation scales and shifts each channel, which the convolution
 * before it can do for nothing. Only the weights' shapes are asked for, so it is done once.
 */
@Component(service = Pattern.class)
public final class FoldBatchNorm implements Pattern {
  private static final float DEFAULT_EPSILON = 1e-5f;

  /** Before this opset, a node trains unless is_test says otherwise. */
  private static final int IS_TEST_DROPPED = 7;

  private static final Matcher WEIGHTS = constant();
  private static final Matcher CONV = op("Conv").fedBy(any(), WEIGHTS);
  private static final Matcher SCALE = constant();
  private static final Matcher SHIFT = constant();
  private static final Matcher MEAN = constant();
  private static final Matcher VARIANCE = constant();
  private static final Matcher NORM =
      op("BatchNormalization").fedBy(CONV, SCALE, SHIFT, MEAN, VARIANCE);

  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return NORM;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Node conv = match.node(CONV);
    Tensor weights = match.constant(WEIGHTS);
    Shape channels = weights.shape().slice(0, 1);
    if (isTraining(match.root())) {
      return Outcome.declined("it takes its statistics from the batch");
    }
    if (!match.isSelfContained()) {
      return Outcome.declined("the convolution is needed elsewhere");
    }
    if (!Stream.of(SCALE, SHIFT, MEAN, VARIANCE)
        .allMatch(parameter -> match.constant(parameter).shape().equals(channels))) {
      return Outcome.declined("its parameters are not one for each channel");
    }
    Tensor bias =
        conv.hasInput(2)
            ? Operands.of(conv).known(2).copy()
            : Tensor.zeros(weights.type().withShape(channels));
    Tensor scaled = Tensor.zeros(weights.type());
    double epsilon = match.root().attributes().getFloat("epsilon", DEFAULT_EPSILON);
    for (long channel = 0; channel < channels.size(); channel++) {
      double deviation = Math.sqrt(match.constant(VARIANCE).getDouble(channel) + epsilon);
      double factor = match.constant(SCALE).getDouble(channel) / deviation;
      double centred = bias.getDouble(channel) - match.constant(MEAN).getDouble(channel);
      bias.setDouble(channel, centred * factor + match.constant(SHIFT).getDouble(channel));
      scaled
          .rows(channel, channel + 1)
          .mapFrom(weights.rows(channel, channel + 1), w -> w * factor);
    }
    Value folded =
        patch
            .op(conv.op(), conv.input(0), patch.constant(scaled), patch.constant(bias))
            .with(conv.attributes())
            .output();
    return patch.replace(match.value(NORM), folded);
  }

  private static boolean isTraining(Node norm) {
    return norm.outputs().size() > 1
        || norm.attributes().getFlag("training_mode", false)
        || (norm.op().version() < IS_TEST_DROPPED && !norm.attributes().getFlag("is_test", false));
  }
}
