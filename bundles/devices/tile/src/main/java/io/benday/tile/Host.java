package io.benday.tile;

import io.benday.error.InvalidInputException;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.osgi.annotation.versioning.ConsumerType;

/** The computer that the IPUs are attached to, as a running program sees it. */
@ConsumerType
public interface Host {
  /** Returns a host whose streams always send the data of one map, and put theirs into another. */
  static Host of(Map<String, Tensor> sent, Map<String, Tensor> received) {
    return new Host() {
      @Override
      public Tensor send(String stream) {
        Tensor data = sent.get(stream);
        if (data == null) {
          throw new InvalidInputException("there is no data for stream '" + stream + "'");
        }
        return data;
      }

      @Override
      public void receive(String stream, Tensor data) {
        received.put(stream, data);
      }
    };
  }

  /** Returns a stream's next data, of its tensor's element type and size. It is only read. */
  Tensor send(String stream);

  /** Takes a copy of a tensor's data. */
  void receive(String stream, Tensor data);

  /** Shows a tensor: by default whole, on standard output. */
  default void print(String title, Tensor data) {
    System.out.println(
        LongStream.range(0, data.size())
            .mapToObj(data::format)
            .collect(Collectors.joining(", ", title + ": " + data.type() + " {", "}")));
  }

  /** Does the work that {@link Program#callHost} names. */
  default void call(String name) {
    throw new InvalidInputException("the host has nothing named '" + name + "' to call");
  }

  /** Is given the labels around each step before it runs, and may throw to stop the run. */
  default void beforeStep(List<String> labels) {}
}
