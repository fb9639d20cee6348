package io.benday.tile;

import java.util.List;

/**
 * What an {@link Engine} runs. A program or compute set that appears in several places has its code
 * on the tiles once.
 */
public sealed interface Program
    permits Sequence, Programs.Leaf, Programs.Repeat, Programs.Labelled {
  /** Runs a compute set's vertices, with the exchanges that their fields need. */
  static Program execute(ComputeSet computeSet) {
    return computeSet.program;
  }

  /** Copies in row-major order, between tensors of one type and size on any tiles and IPUs. */
  static Program copy(TileTensor source, TileTensor destination) {
    return copy(List.of(source), List.of(destination));
  }

  /** Makes several copies in one exchange. All sources are read before anything is written. */
  static Program copy(List<TileTensor> sources, List<TileTensor> destinations) {
    List<TileTensor> from = List.copyOf(sources);
    List<TileTensor> to = List.copyOf(destinations);
    CopyStep.requireAlike(from, to);
    return new Programs.Leaf(graph -> new CopyStep(graph, from, to));
  }

  /** Runs a program that many times, which may be 0. */
  static Program repeat(long count, Program body) {
    if (count < 0) {
      throw new IllegalArgumentException("a program cannot repeat " + count + " times");
    }
    return new Programs.Repeat(count, body);
  }

  /** Fills a tensor with what {@link Host#send} gives for a stream. */
  static Program fromHost(String stream, TileTensor destination) {
    return new Programs.Leaf(graph -> HostStep.fromHost(graph, stream, destination));
  }

  /** Hands a tensor's data to {@link Host#receive}. */
  static Program toHost(TileTensor source, String stream) {
    return new Programs.Leaf(graph -> HostStep.toHost(graph, source, stream));
  }

  /** Hands a tensor's data to {@link Host#print}. It takes no cycles. */
  static Program print(String title, TileTensor tensor) {
    return new Programs.Leaf(graph -> HostStep.print(graph, title, tensor));
  }

  /** Runs {@link Host#call}. It takes no cycles. */
  static Program callHost(String name) {
    return new Programs.Leaf(graph -> HostStep.call(graph, name));
  }

  /**
   * Says that nothing reads the present data of the variables that a tensor lies in. One that is
   * only ever written in part needs this, or it stays alive throughout.
   */
  static Program discard(TileTensor tensor) {
    return new Programs.Leaf(graph -> HostStep.discard(graph, tensor));
  }

  /** Has traces, memory reports and errors name a program's steps by this label too. */
  static Program labelled(String label, Program body) {
    return new Programs.Labelled(label, body);
  }
}
