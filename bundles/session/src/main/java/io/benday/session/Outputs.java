package io.benday.session;

import io.benday.error.InvalidInputException;
import io.benday.session.run.Engine;
import io.benday.session.train.Scored;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.MapDatum;
import io.benday.tensor.MapType;
import io.benday.tensor.SequenceDatum;
import io.benday.tensor.Tensor;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The results of one run, by name. They are the caller's own, and need no closing.
 *
 * <p>Later runs never change them. Asking for a name that is no output's, or for a form that the
 * output does not have, gives an {@link InvalidInputException}.
 */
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

  /**
   * Returns an output with its shape and element type. Each call gives the same tensor, not a copy.
   */
  public Tensor tensor(String name) {
    Datum datum = datum(name);
    if (datum instanceof Tensor tensor) {
      return tensor;
    }
    throw new InvalidInputException(
        "output '" + name + "' is no tensor, but " + datum.type() + "; read it with datum()");
  }

  /** Returns a copy of an output's elements in row-major order, converted to floats if need be. */
  public float[] floats(String name) {
    return numbers(name).toFloatArray();
  }

  /** Returns a copy of an output's elements in row-major order. Floats lose their fractions. */
  public long[] longs(String name) {
    return numbers(name).toLongArray();
  }

  /** Returns an output's strings in row-major order. Numbers, such as labels, come as text. */
  public List<String> strings(String name) {
    Tensor tensor = tensor(name);
    return LongStream.range(0, tensor.size()).mapToObj(tensor::format).toList();
  }

  /**
   * Returns a classifier's scores: for each row, a map from the labels in the model's order.
   *
   * @param labelClass {@code String}, or for integer labels also {@code Long} or {@code Integer}
   */
  public <K> List<Map<K, Float>> maps(String name, Class<K> labelClass) {
    Datum datum = datum(name);
    if (!(datum instanceof SequenceDatum rows && rows.type().element() instanceof MapType)) {
      throw new InvalidInputException(
          "output '" + name + "' is no sequence of maps, but " + datum.type());
    }
    return rows.elements().stream()
        .<Map<K, Float>>map(row -> ((MapDatum) row).toMap(labelClass, Float.class))
        .toList();
  }

  private Tensor numbers(String name) {
    Tensor tensor = tensor(name);
    if (tensor.dataType() == DataType.STRING) {
      throw new InvalidInputException("output '" + name + "' holds text; read it with strings()");
    }
    return tensor;
  }

  /** Returns a copy of the first output's elements, as {@link #floats(String)} does. */
  public float[] floats() {
    return floats(firstName());
  }

  /** Returns the first output. That of a training step is the loss. */
  public Tensor first() {
    return tensor(firstName());
  }

  private String firstName() {
    if (names.isEmpty()) {
      throw new InvalidInputException("the model has no outputs");
    }
    return names.getFirst();
  }

  /**
   * Returns the mean loss of a training step, or of an evaluation that was given labels.
   *
   * @throws InvalidInputException if the run computed none
   */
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

  /** Returns all outputs in order, in a map that cannot be changed. */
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
