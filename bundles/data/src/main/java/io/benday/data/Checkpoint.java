package io.benday.data;

import io.benday.error.InvalidInputException;
import io.benday.internal.io.AtomicFile;
import io.benday.tensor.Tensor;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/**
 * Named tensors and text, which go into one versioned, checksummed file. The tensors are meant to
 * be a training session's state, and the text where the run stands.
 *
 * {@snippet :
 * Checkpoint.of(session.state(), Map.of("epoch", "3")).write(file);
 * session.restoreState(Checkpoint.read(file).tensors());
 * }
 *
 * <p>{@link CheckpointFolder} keeps a run's latest ones.
 */
public final class Checkpoint {
  private final SequencedMap<String, Tensor> tensors;
  private final SequencedMap<String, String> properties;

  private Checkpoint(Map<String, Tensor> tensors, Map<String, String> properties) {
    this.tensors = Collections.unmodifiableSequencedMap(new LinkedHashMap<>(tensors));
    this.properties = Collections.unmodifiableSequencedMap(new LinkedHashMap<>(properties));
  }

  /**
   * Returns a checkpoint with copies of the maps. The tensors are not copied, and may be of any
   * type but string.
   */
  public static Checkpoint of(Map<String, Tensor> tensors, Map<String, String> properties) {
    return new Checkpoint(tensors, properties);
  }

  /**
   * Reads a file and checks all of it. The tensors are read-only, and may be views of the file.
   *
   * @throws InvalidInputException if the file is missing, cut short, damaged or of a newer version
   */
  public static Checkpoint read(Path file) {
    return CheckpointFormat.read(file);
  }

  /**
   * Replaces the file wholly or not at all.
   *
   * @throws InvalidInputException if it cannot be written, or a tensor is of strings or of fewer
   *     than 8 bits
   */
  public void write(Path file) {
    AtomicFile.write(file, CheckpointFormat.encode(this, file));
  }

  /** Returns the tensors by name and in order, in a map that cannot be changed. */
  public SequencedMap<String, Tensor> tensors() {
    return tensors;
  }

  /** Returns the text by name and in order, in a map that cannot be changed. */
  public SequencedMap<String, String> properties() {
    return properties;
  }
}
