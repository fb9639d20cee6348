package io.benday.patterns.padsum;

import static io.benday.pass.Matcher.op;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Operands;
import io.benday.pass.Match;
import io.benday.pass.Matcher;
import io.benday.pass.Outcome;
import io.benday.pass.Patch;
import io.benday.pass.Pattern;
import io.benday.pass.PatternLevel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * A sum of zero-padded tensors that lie end to end becomes a Concat. The gradients of neighbouring
 * slices are such a sum.
 */
@Component(service = Pattern.class)
public final class PadSum implements Pattern {
  private static final Matcher SUM = op("Add", "Sum").fedBy(op("Pad"), op("Pad"));
  private static final int PADS = 1;
  private static final int VALUE = 2;
  private static final int AXES = 3;

  /** A tensor, and the zeros before and after it along the one axis that is padded. */
  private record Part(Value data, int axis, long before, long after) {
    long end() {
      return before + data.shape().dim(axis);
    }
  }

  /** Not minimal, since adding the padding turns a negative zero positive. */
  @Override
  public PatternLevel level() {
    return PatternLevel.DEFAULT;
  }

  @Override
  public Matcher root() {
    return SUM;
  }

  @Override
  public Outcome rewrite(Match match, Patch patch) {
    Value sum = match.value(SUM);
    List<Part> parts = new ArrayList<>();
    for (Value term : match.root().reads()) {
      Optional<Part> part =
          term.producer()
              .filter(pad -> pad.is("Pad") && term.hasSingleUse() && match.isEligible(pad))
              .filter(_ -> sum.type().isStatic() && term.type().equals(sum.type()))
              .flatMap(pad -> partOf(Operands.of(pad)));
      if (part.isEmpty()) {
        return Outcome.declined(
            "a term is not padded with zeros along one axis, for this sum alone");
      }
      parts.add(part.get());
    }
    parts.sort(Comparator.comparingLong(Part::before));
    int axis = parts.getFirst().axis;
    for (int next = 1; next < parts.size(); next++) {
      if (parts.get(next).axis != axis || parts.get(next).before != parts.get(next - 1).end()) {
        return Outcome.declined("the terms do not lie end to end");
      }
    }
    Value joined =
        patch
            .op(OpId.onnx("Concat"), parts.stream().map(Part::data).toList())
            .with("axis", axis)
            .output();
    if (joined.type().equals(sum.type())) {
      return patch.replace(sum, joined);
    }
    long[] pads = new long[2 * sum.shape().rank()];
    pads[axis] = parts.getFirst().before;
    pads[sum.shape().rank() + axis] = parts.getLast().after;
    return patch.replace(sum, patch.apply("Pad", joined, patch.longs(pads)));
  }

  private static Optional<Part> partOf(Operands pad) {
    Attributes attributes = pad.attributes();
    double filling =
        pad.has(VALUE) ? pad.known(VALUE).getDouble(0) : attributes.getFloat("value", 0);
    long[] pads = pad.has(PADS) ? pad.known(PADS).toLongArray() : attributes.getInts("pads");
    int count = pads.length / 2;
    int[] padded =
        IntStream.range(0, count).filter(i -> pads[i] != 0 || pads[count + i] != 0).toArray();
    if (filling != 0
        || !attributes.getString("mode", "constant").equals("constant")
        || padded.length != 1
        || Arrays.stream(pads).anyMatch(margin -> margin < 0)) {
      return Optional.empty();
    }
    int at = padded[0];
    int axis = pad.has(AXES) ? pad.shape(0).axis(pad.known(AXES).getLong(at)) : at;
    return Optional.of(new Part(pad.node().input(0), axis, pads[at], pads[count + at]));
  }
}
