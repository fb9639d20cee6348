package io.benday.patterns.softmaxgraddirect;

import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.NodeDraft;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.osgi.service.component.annotations.Component;

/**
 * A softmax and its negative log-likelihood become one cross-entropy. Its gradient divides by no
 * probability, and so survives one that underflows.
 */
@Component(service = Pattern.class)
public final class SoftmaxGradDirect implements Pattern {
  private static final Matcher SOFTMAX = op("Softmax");
  private static final Matcher LOG_SOFTMAX = op("LogSoftmax");
  private static final Matcher LOGARITHM = oneOf(LOG_SOFTMAX, op("Log").fedBy(SOFTMAX));
  private static final Matcher ONNX_LOSS = op("NegativeLogLikelihoodLoss").fedBy(LOGARITHM);
  private static final Matcher NLL = op(OpId.graphcore("Nll")).fedBy(oneOf(LOGARITHM, SOFTMAX));
  private static final int ONE_AXIS_SINCE = 13;

  /** On cpu, Softmax and LogSoftmax have fast kernels and the cross-entropy has none. */
  @Override
  public PatternLevel level() {
    return PatternLevel.ALL;
  }

  @Override
  public Matcher root() {
    return oneOf(ONNX_LOSS, NLL);
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    if (!match.isSelfContained()) {
      return Outcome.declined("the probabilities are needed elsewhere");
    }
    Node loss = match.root();
    Node softmax = match.node(match.has(SOFTMAX) ? SOFTMAX : LOG_SOFTMAX);
    Value scores = softmax.input(0);
    if (!normalisesAlone(softmax, match.has(NLL) ? scores.shape().rank() - 1 : 1)) {
      return Outcome.declined("the softmax is not over the classes");
    }
    if (match.has(NLL)) {
      return loss.attributes().getFlag("inputIsLogProbability", false) == match.has(LOGARITHM)
          ? patch.replace(loss.output(0), forNll(loss, scores, patch))
          : Outcome.declined("the loss takes its input for another kind of number");
    }
    List<Value> inputs = new ArrayList<>(loss.reads());
    inputs.set(0, scores);
    return patch.replace(
        loss.output(0),
        patch.op(OpId.onnx("SoftmaxCrossEntropyLoss"), inputs).with(loss.attributes()).output());
  }

  /** Before opset 13, a softmax spans its axis and all after it. */
  private static boolean normalisesAlone(Node softmax, int classAxis) {
    Shape shape = softmax.input(0).shape();
    boolean isOld = softmax.op().version() < ONE_AXIS_SINCE;
    int axis = shape.axis(softmax.attributes().getInt("axis", isOld ? 1 : -1));
    return axis == classAxis && (!isOld || axis == shape.rank() - 1);
  }

  /** Nll has its classes last, and labels of any integer type. */
  private static Value forNll(Node nll, Value scores, Patch patch) {
    Value labels = nll.input(1);
    String reduction = nll.attributes().getString("reduction", "Mean").toLowerCase(Locale.ROOT);
    Value rows = patch.op("Flatten", scores).with("axis", -1).output();
    Value classes = patch.cast(patch.reshape(labels, -1), DataType.INT64);
    NodeDraft draft =
        patch.op("SoftmaxCrossEntropyLoss", rows, classes).with("reduction", reduction);
    if (nll.attributes().has("ignoreIndex")) {
      long index = nll.attributes().getInt("ignoreIndex");
      draft.with(
          "ignore_index",
          labels.dataType() == DataType.UINT32 ? Integer.toUnsignedLong((int) index) : index);
    }
    return reduction.equals("none") ? patch.reshapeLike(draft.output(), labels) : draft.output();
  }
}
