package io.benday.session.compile;

import io.benday.device.Plan;
import io.benday.error.BendayException;
import io.benday.error.RunFailedException;
import io.benday.error.UnsupportedModelException;
import io.benday.internal.compiler.TensorLocations;
import io.benday.ir.Graph;
import io.benday.ir.Value;
import io.benday.plugin.Options;
import java.util.stream.Stream;

/**
 * The heap that a plan takes at the least. Constants are left out, as they can stay in their file.
 *
 * @param kept the bytes of the variables and state that lie on the heap
 * @param exchanged the bytes of the inputs and results whose shapes are known
 */
public record MemoryNeed(Plan plan, long kept, long exchanged) {
  private static final long MEBIBYTE = 1 << 20;
  private static final String MEND = "feed a smaller batch, or raise -Xmx";

  static MemoryNeed of(Graph graph, Plan plan, Options options) {
    TensorLocations locations = new TensorLocations(options);
    Stream<Value> kept =
        Stream.of(Value.Kind.VARIABLE, Value.Kind.STATE)
            .flatMap(kind -> graph.sources(kind).stream())
            .filter(value -> !locations.isOffChip(value.name(), value.tensorType()));
    Stream<Value> exchanged =
        Stream.concat(graph.inputs().stream(), graph.outputs().stream().map(Graph.Output::value));
    return new MemoryNeed(plan, bytesOf(kept), bytesOf(exchanged));
  }

  private static long bytesOf(Stream<Value> values) {
    // In doubles, which saturate where a sum of absurd sizes would wrap round.
    return (long)
        values
            .filter(value -> value.type().isStatic())
            .mapToDouble(value -> (double) value.tensorType().byteSize())
            .sum();
  }

  /** Returns the error for a heap that ran out before there was a plan to measure. */
  public static BendayException unknown(OutOfMemoryError cause) {
    return new RunFailedException(
        "the model ran out of memory in a heap of %d MiB; %s".formatted(heap(), MEND), cause);
  }

  /** Returns the error for a heap that ran out in a run: a refusal, if it could never have held. */
  public BendayException shortage(OutOfMemoryError cause) {
    long working = mebibytes(plan.peakBytes());
    long total = working + mebibytes(kept) + mebibytes(exchanged);
    String message =
        ("the model ran out of memory in a heap of %d MiB. For these inputs it needs at least %d"
                + " MiB (%d of activations and scratch, %d of weights and optimizer state, %d of"
                + " inputs and results), beside all else that is on the heap; %s")
            .formatted(heap(), total, working, mebibytes(kept), mebibytes(exchanged), MEND);
    return total > heap()
        ? new UnsupportedModelException(message, cause)
        : new RunFailedException(message, cause);
  }

  private static long heap() {
    return Runtime.getRuntime().maxMemory() / MEBIBYTE;
  }

  private static long mebibytes(long bytes) {
    return Math.ceilDiv(bytes, MEBIBYTE);
  }
}
