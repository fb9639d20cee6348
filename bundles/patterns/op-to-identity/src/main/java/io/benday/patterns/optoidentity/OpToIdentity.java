package io.benday.patterns.optoidentity;

import static io.benday.pass.Matcher.any;
import static io.benday.pass.Matcher.oneOf;
import static io.benday.pass.Matcher.op;

import io.benday.ir.Attributes;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.op.Operands;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

/** Removes ops whose attributes or shapes leave them nothing to do. */
@Component(service = Pattern.class)
public final class OpToIdentity implements Pattern {
  private static final Matcher X = any();
  private static final Matcher SINGLE = op("Sum", "Mean", "Max", "Min").fedBy(X);
  private static final Matcher REDUCTION =
      op(
              "ReduceSum",
              "ReduceMean",
              "ReduceMax",
              "ReduceMin",
              "ReduceProd",
              "GlobalAveragePool",
              "GlobalMaxPool")
          .fedBy(X);
  private static final Matcher POOL = op("MaxPool", "AveragePool").fedBy(X);
  private static final Matcher PAD = op("Pad").fedBy(X);
  private static final Matcher SPLIT = op("Split").fedBy(X);
  private static final Matcher SCALE = op(OpId.graphcore("Scale")).fedBy(X);
  private static final Matcher TWICE =
      oneOf(op("Neg").fedBy(op("Neg").fedBy(X)), op("Not").fedBy(op("Not").fedBy(X)));

  /** Not minimal, since the sum of a negative zero is a positive one. */
  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return oneOf(SINGLE, REDUCTION, POOL, PAD, SPLIT, SCALE, TWICE);
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    return changesNothing(match)
        ? patch.replace(match.root().output(0), match.value(X))
        : Outcome.declined("it has work to do");
  }

  private static boolean changesNothing(Match match) {
    Node node = match.root();
    Attributes attributes = node.attributes();
    if (match.has(SINGLE)) {
      return node.inputCount() == 1;
    }
    if (match.has(REDUCTION)) {
      return node.input(0).type().isStatic() && node.input(0).type().equals(node.output(0).type());
    }
    if (match.has(POOL)) {
      return allAre(1, attributes, "kernel_shape")
          && allAre(1, attributes, "strides")
          && allAre(0, attributes, "pads");
    }
    if (match.has(PAD)) {
      return node.hasInput(1)
          ? Arrays.stream(Operands.of(node).known(1).toLongArray()).allMatch(pad -> pad == 0)
          : allAre(0, attributes, "pads");
    }
    if (match.has(SPLIT)) {
      return node.outputs().size() == 1;
    }
    return match.has(SCALE) ? attributes.getFloat("scale", 1) == 1 : match.isSelfContained();
  }

  private static boolean allAre(long number, Attributes attributes, String name) {
    return attributes.findInts(name).stream()
        .flatMapToLong(Arrays::stream)
        .allMatch(each -> each == number);
  }
}
