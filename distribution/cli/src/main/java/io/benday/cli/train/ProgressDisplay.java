package io.benday.cli.train;

import io.benday.cli.terminal.Console;
import io.benday.cli.terminal.Units;
import io.benday.cli.train.Progress.Epoch;
import java.util.OptionalInt;

/** Shows how a run goes: as a bar that is redrawn on a terminal, and as plain lines elsewhere. */
public final class ProgressDisplay implements AutoCloseable {
  private static final long SECOND = 1_000_000_000L;
  private static final long BETWEEN_BARS = SECOND / 10;
  private static final long BETWEEN_LINES = 30 * SECOND;
  private static final long BETWEEN_WIDTHS = 2 * SECOND;

  /** A run of more epochs than this shows at most one of them each second. */
  private static final int MOST_EPOCH_LINES = 100;

  /** The speed forgets over about this long, so that a slow start does not spoil the forecast. */
  private static final double MEMORY_NANOS = 3.0 * SECOND;

  private static final String ERASE_LINE = "\r\u001b[K";
  private static final String WRAP_OFF = "\u001b[?7l";
  private static final String WRAP_ON = "\u001b[?7h";

  private final Console console;
  private final Progress progress;
  private final int epochs;
  private final long stepsPerEpoch;

  private OptionalInt width = Terminal.width();
  private boolean barIsShown;
  private long steppedAt = System.nanoTime();
  private long shownAt = steppedAt;
  private long measuredAt = steppedAt;
  private long epochShownAt = steppedAt;
  private double recentNanos;
  private double recentRows;
  private double recentSteps;

  public ProgressDisplay(Console console, Progress progress, int epochs, long stepsPerEpoch) {
    this.console = console;
    this.progress = progress;
    this.epochs = epochs;
    this.stepsPerEpoch = stepsPerEpoch;
  }

  public void stepped(int rows) {
    long now = System.nanoTime();
    double nanos = (double) (now - steppedAt);
    double kept = Math.exp(-nanos / MEMORY_NANOS);
    recentNanos = recentNanos * kept + nanos;
    recentRows = recentRows * kept + rows;
    recentSteps = recentSteps * kept + 1;
    steppedAt = now;
    if (width.isPresent() && now - shownAt >= BETWEEN_BARS) {
      followResizing(now);
      draw(status().bar(width.getAsInt()));
      shownAt = now;
    } else if (now - shownAt >= BETWEEN_LINES) {
      console.log(status().line());
      shownAt = now;
    }
  }

  public void finished(Epoch epoch) {
    long now = System.nanoTime();
    if (epochs <= MOST_EPOCH_LINES || epoch.number() == epochs || now - epochShownAt >= SECOND) {
      eraseBar();
      console.log(
          "epoch %d/%d  %s  %s s"
              .formatted(
                  epoch.number(), epochs, epoch.scores(), Units.decimal(epoch.seconds(), 1)));
      shownAt = now;
      epochShownAt = now;
    }
  }

  private Status status() {
    double stepsLeft =
        (epochs - progress.epoch() + 1.0) * (double) stepsPerEpoch - (double) progress.batches();
    double seconds = recentNanos / SECOND;
    return new Status(
        progress.epoch(),
        epochs,
        (double) progress.batches() / (double) stepsPerEpoch,
        progress.loss(),
        recentRows / seconds,
        stepsLeft * seconds / recentSteps);
  }

  private void followResizing(long now) {
    if (now - measuredAt >= BETWEEN_WIDTHS) {
      Terminal.width().ifPresent(columns -> width = OptionalInt.of(columns));
      measuredAt = now;
    }
  }

  private void draw(String bar) {
    // With wrapping, a window that has just been narrowed would fill with bars.
    console.err().print(ERASE_LINE + WRAP_OFF + bar + WRAP_ON);
    console.err().flush();
    barIsShown = !bar.isEmpty();
  }

  private void eraseBar() {
    if (barIsShown) {
      draw("");
    }
  }

  @Override
  public void close() {
    eraseBar();
  }
}
