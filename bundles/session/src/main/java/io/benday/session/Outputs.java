package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.session.run.Engine;
import io.benday.session.train.Scored;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The results of one run, by name. They are the caller's own, and need no closing. */
public final class Outputs {
  private final List<String> names;
  private final List<Datum> data;
  private final @Nullable Scored score;

  Outputs(Engine.Results results) {
    this(results, null);
  }

  Outputs(Scored scored) {
    this(scored.results(), scored);
  }

  private Outputs(Engine.Results results, @Nullable Scored score) {
    this.names = results.names();
    this.data = results.data();
    this.score = score;
  }

  /** Returns an output that need not be a tensor. */
  public Datum datum(String name) {
    int index = names.indexOf(name);
    if (index < 0) {
      throw new InvalidInputException(
          "there is no output named '" + name + "'; the outputs are " + String.join(", ", names));
    }
    return data.get(index);
  }

  public Tensor tensor(String name) {
    Datum datum = datum(name);
    if (datum instanceof Tensor tensor) {
      return tensor;
    }
    throw new InvalidInputException(
        "output '" + name + "' is no tensor, but " + datum.type() + "; read it with datum()");
  }

  /** Returns an output's elements in row-major order, converted if they are of another type. */
  public float[] floats(String name) {
    return tensor(name).toFloatArray();
  }

  /** Returns the first output's elements. */
  public float[] floats() {
    return first().toFloatArray();
  }

  /** Returns the first output. That of a training step is the loss. */
  public Tensor first() {
    if (names.isEmpty()) {
      throw new InvalidInputException("the model has no outputs");
    }
    return tensor(names.getFirst());
  }

  /** Returns the mean loss of a training step, or of an evaluation that was given labels. */
  public double loss() {
    return score().loss();
  }

  /**
   * Returns how many labels, or for {@link Loss#tensor} rows, the loss is the mean of. Weighted by
   * this, the losses of batches average to that of all their rows.
   */
  public double lossWeight() {
    return score().weight();
  }

  private Scored score() {
    if (score == null) {
      throw new InvalidInputException(
          "this run computed no loss; only a training session that is fed labels does");
    }
    return score;
  }

  /** Returns all outputs, in order. */
  public SequencedMap<String, Datum> asMap() {
    SequencedMap<String, Datum> all = new LinkedHashMap<>();
    for (int index = 0; index < names.size(); index++) {
      all.put(names.get(index), data.get(index));
    }
    return Collections.unmodifiableSequencedMap(all);
  }

  @Override
  public String toString() {
    return asMap().toString();
  }
}
