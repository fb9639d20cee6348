package io.benday.devices.cpu.loops;

import static io.benday.devices.cpu.loops.Lanes.LANES;

import io.benday.devices.cpu.loops.VectorCode.Local;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Writes the vector form of a {@link Strip}. A pixel's last vector overlaps the one before it. */
final class StripWriter {
  private final VectorCode code;
  private final Strip.Form form;
  private final Local x;
  private final Local xAt;
  private final Local xStep;
  private final Local lines;
  private final Local w;
  private final Local wAt;
  private final EndCode end;
  private final Local row;

  private StripWriter(VectorCode code, Strip.Form form) {
    this.code = code;
    this.form = form;
    x = code.nextParameter();
    xAt = code.nextParameter();
    xStep = code.nextParameter();
    lines = code.nextParameter();
    w = code.nextParameter();
    wAt = code.nextParameter();
    end = new EndCode(code, code.nextParameter());
    row = code.nextParameter();
  }

  static Strip write(Strip.Form form) {
    return VectorCode.implement(
        Strip.class, "Strip" + form.taps(), code -> new StripWriter(code, form).allChannels());
  }

  private void allChannels() {
    Local channels = end.number("stride");
    Local target = end.array("target");
    Local targetAt = code.newInt(code.plus(end.number("targetAt"), code.times(row, channels)));
    Local bias = end.array("bias");
    Local biasAt = end.number("biasAt");
    Local biasMask = end.number("biasMask");
    UnaryOperator<Local> clamp = end.clamp();
    Local next = code.newInt(code.constant(0));
    code.loop(
        next,
        channels,
        LANES,
        () -> {
          Local channel = code.newInt(code.least(next, code.plus(channels, -LANES)));
          Local start =
              code.newReference(code.load(bias, code.plus(biasAt, code.and(channel, biasMask))));
          Local[] sums = new Local[form.pixels()];
          Arrays.setAll(sums, _ -> code.newReference(start));
          Local from = code.newInt(code.plus(xAt, channel));
          Local tapAt = code.newInt(code.plus(wAt, channel));
          code.loop(
              code.newInt(code.constant(0)),
              lines,
              1,
              () -> {
                addLine(sums, from, tapAt, channels);
                from.set(code.plus(from, xStep));
              });
          Local to = code.newInt(code.plus(targetAt, channel));
          for (Local sum : sums) {
            code.store(clamp.apply(sum), target, to);
            to.set(code.plus(to, channels));
          }
        });
  }

  /** Leaves {@code tapAt} at the filter's next line. */
  private void addLine(Local[] sums, Local from, Local tapAt, Local channels) {
    Local[] weights = new Local[form.taps()];
    for (int tap = 0; tap < weights.length; tap++) {
      weights[tap] = code.newReference(code.load(w, tapAt));
      tapAt.set(code.plus(tapAt, channels));
    }
    int span = (form.pixels() - 1) * form.stride() + form.taps();
    Local at = code.newInt(code.plus(from, code.times(channels, form.padBefore())));
    for (int input = form.padBefore(); input < span - form.padAfter(); input++) {
      Local value = code.newReference(code.load(x, at));
      at.set(code.plus(at, channels));
      for (int pixel = 0; pixel < sums.length; pixel++) {
        int tap = input - pixel * form.stride();
        if (tap >= 0 && tap < weights.length) {
          sums[pixel].set(code.fma(value, weights[tap], sums[pixel]));
        }
      }
    }
  }
}
