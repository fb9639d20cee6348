package io.benday.benchmarks;

import com.sun.management.ThreadMXBean;
import io.benday.data.TensorFiles;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Measures what a service meets beside steady speed: the first answer, new sequence lengths,
 * allocation and idleness. It takes the folder of a model whose inputs are all [batch, length].
 */
public final class Latency {
  private static final int LENGTHS = 100;
  private static final double MIB = 1 << 20;

  private Latency() {}

  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length != 1) {
      System.err.println("usage: latency FOLDER, which holds model.onnx and inputs.npz");
      System.exit(2);
    }
    Map<String, Tensor> feed = TensorFiles.read(Path.of(arguments[0], "inputs.npz"));
    SessionOptions options = SessionOptions.defaults().withThreads(2);
    try (InferenceSession session =
        InferenceSession.open(Path.of(arguments[0], "model.onnx"), options)) {
      Outputs first = session.run(feed);
      print(
          "first answer, ms after the JVM started",
          (double) ManagementFactory.getRuntimeMXBean().getUptime());
      Contender steady = Contender.of(() -> session.run(feed), () -> {});
      steady.warmUp();
      print("a steady run, ms", steady.medianMillis(Duration.ofSeconds(2)));
      print("  it allocates, KiB", allocatedBy(steady) / 1024.0);
      print("  its results take, KiB", resultBytes(first) / 1024.0);
      print("heap in use, MiB", heapInUse() / MIB);
      print("a new length's first run, median ms above its next", firstRunCost(session, feed));
      print("heap in use after " + LENGTHS + " lengths, MiB", heapInUse() / MIB);
      Thread.sleep(Duration.ofSeconds(3));
      Duration before = cpuTime();
      Thread.sleep(Duration.ofSeconds(3));
      print("CPU time in 3 idle seconds, ms", (double) cpuTime().minus(before).toMillis());
    }
  }

  private static double firstRunCost(InferenceSession session, Map<String, Tensor> feed) {
    double[] extra = new double[LENGTHS];
    for (int index = 0; index < LENGTHS; index++) {
      int length = 5 + index;
      Map<String, Tensor> cut = new HashMap<>();
      feed.forEach(
          (name, tensor) ->
              cut.put(name, Tensor.of(Arrays.copyOf(tensor.toLongArray(), length), 1, length)));
      Contender call = Contender.of(() -> session.run(cut), () -> {});
      extra[index] = call.timedCall() / 1e6 - call.medianMillis(Duration.ZERO);
    }
    return Contender.median(extra);
  }

  private static long allocatedBy(Contender call) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getTotalThreadAllocatedBytes();
    for (int run = 0; run < 10; run++) {
      long _ = call.timedCall();
    }
    return (threads.getTotalThreadAllocatedBytes() - before) / 10;
  }

  private static long resultBytes(Outputs outputs) {
    return outputs.asMap().keySet().stream()
        .mapToLong(name -> outputs.tensor(name).type().byteSize())
        .sum();
  }

  private static long heapInUse() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static Duration cpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  private static void print(String what, double figure) {
    System.out.printf(Locale.ROOT, "%-52s %8.1f%n", what, figure);
  }
}
