package io.benday.cli.train;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.benday.cli.terminal.Json;
import io.benday.cli.terminal.Units;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a run stands, and what it has measured. Checkpoints hold this as JSON, so the names of the
 * fields here, in {@link Epoch} and in {@link Curve} are part of their format.
 */
public final class Progress {
  /** A finished epoch. It has validation figures if there are held-out rows. */
  public record Epoch(
      int number,
      double loss,
      @Nullable Double validationLoss,
      @Nullable Double validationAccuracy,
      double seconds) {

    public Json toJson() {
      Json json = new Json().with("epoch", number).with("loss", loss).with("seconds", seconds);
      if (validationLoss != null) {
        json.with("validationLoss", validationLoss);
      }
      if (validationAccuracy != null) {
        json.with("validationAccuracy", validationAccuracy);
      }
      return json;
    }

    public String scores() {
      return "loss "
          + Units.significant(loss)
          + (validationLoss == null ? "" : "  validation loss " + Units.significant(validationLoss))
          + (validationAccuracy == null
              ? ""
              : "  accuracy " + Units.decimal(validationAccuracy, 3));
    }
  }

  private final List<Epoch> epochs = new ArrayList<>();
  private final Curve curve = new Curve();

  // These four are of the epoch under way.
  private long batches;
  private double lossSum;
  private long lossWeight;
  private double seconds;

  static Progress parse(String json) {
    return gson().fromJson(json, Progress.class);
  }

  String toJson() {
    return gson().toJson(this);
  }

  private static Gson gson() {
    return new GsonBuilder().serializeSpecialFloatingPointValues().create();
  }

  public List<Epoch> epochs() {
    return epochs;
  }

  Curve curve() {
    return curve;
  }

  /** Returns the number of the epoch under way, from 1. */
  int epoch() {
    return epochs.size() + 1;
  }

  /** Returns how many batches of the epoch under way are done. */
  public long batches() {
    return batches;
  }

  /** Returns the mean loss of the epoch so far. */
  public double loss() {
    return lossSum / (double) lossWeight;
  }

  /** Counts a step whose loss is a mean of {@code weight} terms. */
  void addStep(double loss, long weight, double learningRate) {
    batches++;
    lossSum += loss * (double) weight;
    lossWeight += weight;
    curve.add(loss, learningRate);
  }

  void skipBatch() {
    batches++;
  }

  void addTime(long nanos) {
    seconds += nanos / 1e9;
  }

  Epoch endEpoch(@Nullable Double validationLoss, @Nullable Double validationAccuracy) {
    epochs.add(new Epoch(epoch(), loss(), validationLoss, validationAccuracy, seconds));
    batches = 0;
    lossSum = 0;
    lossWeight = 0;
    seconds = 0;
    return epochs.getLast();
  }

  /** Returns words such as {@code after epoch 2} or {@code after batch 40 of epoch 3}. */
  public String position() {
    if (batches > 0) {
      return "after batch " + batches + " of epoch " + epoch();
    }
    return epochs.isEmpty() ? "before the first step" : "after epoch " + epochs.size();
  }
}
