package io.benday.patterns.splitop;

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

/** A Split becomes one Slice for each part. The parts can then be pruned and scheduled apart. */
@Component(service = Pattern.class)
public final class SplitOp implements Pattern {
  private static final Matcher SPLIT = op("Split");

  /** The gradient of each Slice is as large as the whole, unless PadSum joins them again. */
  @Override
  public PatternLevel level() {
    return PatternLevel.ALL;
  }

  @Override
  public Matcher root() {
    return SPLIT;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Node split = match.root();
    Value x = split.input(0);
    int axis = x.shape().axis(split.attributes().getInt("axis", 0));
    List<Value> parts = new ArrayList<>();
    Value axes = patch.longs(axis);
    Value start = patch.longs(0);
    long position = 0;
    for (Value part : split.outputs()) {
      position += part.shape().dim(axis);
      Value end = patch.longs(position);
      parts.add(patch.apply("Slice", x, start, end, axes));
      start = end;
    }
    return patch.replaceAll(parts);
  }
}
