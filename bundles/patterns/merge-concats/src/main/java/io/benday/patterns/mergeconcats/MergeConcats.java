package io.benday.patterns.mergeconcats;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Node;
import io.benday.ir.Value;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * A Concat takes in the Concats that feed it along the same axis. Each element is then copied once.
 */
@Component(service = Pattern.class)
public final class MergeConcats implements Pattern {
  private static final Matcher CONCAT = op("Concat");

  /** Without a limit, a chain of Concats would take quadratic time. */
  private static final int MOST_INPUTS = 64;

  @Override
  public PatternLevel level() {
    return PatternLevel.MINIMAL;
  }

  @Override
  public Matcher root() {
    return CONCAT;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Node outer = match.root();
    List<Value> parts = new ArrayList<>();
    for (Value part : outer.reads()) {
      parts.addAll(
          part.producer()
              .filter(inner -> inner.is("Concat") && part.hasSingleUse() && match.isEligible(inner))
              .filter(inner -> inner.inputCount() > 1 && axis(inner) == axis(outer))
              .map(Node::reads)
              .orElse(List.of(part)));
    }
    if (parts.size() == outer.inputCount() || parts.size() > MOST_INPUTS) {
      return Outcome.declined(
          "no Concat along this axis feeds it alone, or there are too many parts");
    }
    return patch.replace(
        outer.output(0), patch.op(outer.op(), parts).with(outer.attributes()).output());
  }

  private static int axis(Node concat) {
    return concat.output(0).shape().axis(concat.attributes().getInt("axis"));
  }
}
