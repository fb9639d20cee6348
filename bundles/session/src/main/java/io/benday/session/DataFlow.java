package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.pass.TrainingGoal;
import io.benday.session.flow.Anchor;
import io.benday.session.flow.Flow;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * How many batches one call takes, and which further tensors it returns. Immutable.
 *
 * {@snippet :
 * DataFlow.batchesPerStep(4)
 *     .withAnchor("hidden", AnchorReturnType.FINAL)
 *     .withAnchor(DataFlow.gradientOf("w"), AnchorReturnType.SUM);
 * }
 *
 * <p>Give one to {@link SessionOptions#withDataFlow}.
 */
public final class DataFlow {
  final Flow flow;

  private DataFlow(Flow flow) {
    this.flow = flow;
  }

  /**
   * Returns a flow of that many batches for each call, with no anchors. Above 1, every input gets a
   * leading dimension of this size, and so does every output that is not anchored otherwise.
   *
   * @throws InvalidInputException if the count is below 1
   */
  public static DataFlow batchesPerStep(int count) {
    if (count < 1) {
      throw new InvalidInputException("batchesPerStep must be at least 1, not " + count);
    }
    return new DataFlow(new Flow(count, new LinkedHashMap<>()));
  }

  /**
   * Returns the name under which a weight's, an activation's or an input's gradient is anchored.
   */
  public static String gradientOf(String name) {
    return TrainingGoal.gradientName(name);
  }

  /**
   * Returns a flow that also gives a tensor of the model, or a {@linkplain #gradientOf gradient},
   * among the outputs. The name is looked up when the session opens.
   *
   * @throws InvalidInputException if the type's period does not divide the batches per step
   */
  public DataFlow withAnchor(String name, AnchorReturnType type) {
    if (type.anchor instanceof Anchor.Every(int period) && flow.batchesPerStep() % period != 0) {
      throw new InvalidInputException(
          "anchor '%s' is returned every %d batches, which must divide the %d batches per step"
              .formatted(name, period, flow.batchesPerStep()));
    }
    SequencedMap<String, Anchor> anchors = new LinkedHashMap<>(flow.anchors());
    anchors.put(name, type.anchor);
    return new DataFlow(new Flow(flow.batchesPerStep(), anchors));
  }

  /** Returns how many batches one call takes. */
  public int batchesPerStep() {
    return flow.batchesPerStep();
  }

  @Override
  public String toString() {
    return flow.batchesPerStep() + " batches per step, with anchors " + flow.anchors();
  }
}
