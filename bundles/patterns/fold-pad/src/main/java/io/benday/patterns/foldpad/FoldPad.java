package io.benday.patterns.foldpad;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Attributes;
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
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** A convolution pads with zeros itself, without the copy that a Pad before it makes. */
@Component(service = Pattern.class)
public final class FoldPad implements Pattern {
  /** The batch and the channels come before the axes that a convolution pads. */
  private static final int FIRST_SPATIAL_AXIS = 2;

  private static final Matcher PAD = op("Pad");
  private static final Matcher CONV = op("Conv").fedBy(PAD);

  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return CONV;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Operands pad = Operands.of(match.node(PAD));
    Node conv = match.root();
    if (!match.isSelfContained()) {
      return Outcome.declined("the padded tensor is needed elsewhere");
    }
    if (!fillsWithZeros(pad)) {
      return Outcome.declined("it does not pad with zeros");
    }
    if (conv.attributes().getString("auto_pad", "NOTSET").startsWith("SAME")) {
      return Outcome.declined("the convolution works out its own padding");
    }
    Shape axesOfInput = Shape.ofRank(conv.input(1).shape().rank());
    int spatial = axesOfInput.rank() - FIRST_SPATIAL_AXIS;
    long[] merged = conv.attributes().findInts("pads").orElse(new long[2 * spatial]);
    long[] amounts = pad.has(1) ? pad.known(1).toLongArray() : pad.attributes().getInts("pads");
    long[] axes =
        pad.has(3) ? pad.known(3).toLongArray() : LongStream.range(0, axesOfInput.rank()).toArray();
    // Both ops list the amounts before every axis, and then those after.
    for (int index = 0; index < amounts.length; index++) {
      int axis = axesOfInput.axis(axes[index % axes.length]) - FIRST_SPATIAL_AXIS;
      if (amounts[index] < 0 || (amounts[index] > 0 && axis < 0)) {
        return Outcome.declined("it crops, or pads the batch or the channels");
      }
      if (axis >= 0) {
        merged[index < axes.length ? axis : spatial + axis] += amounts[index];
      }
    }
    List<@Nullable Value> inputs = new ArrayList<>(conv.inputs());
    inputs.set(0, pad.node().input(0));
    Attributes attributes = conv.attributes().without("auto_pad").with("pads", merged);
    return patch.replace(match.value(CONV), patch.op(conv.op(), inputs).with(attributes).output());
  }

  private static boolean fillsWithZeros(Operands pad) {
    double fill =
        pad.has(2) && pad.known(2).size() > 0
            ? pad.known(2).getDouble(0)
            : pad.attributes().getFloat("value", 0);
    return fill == 0 && pad.attributes().getString("mode", "constant").equals("constant");
  }
}
