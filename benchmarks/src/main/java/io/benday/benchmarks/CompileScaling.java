package io.benday.benchmarks;

import static io.benday.benchmarks.Contender.median;

import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times compiling graphs of 10,000 and of 100,000 nodes with the default patterns, from the model
 * to a plan that can run. The arguments name the devices: {@code cpu} if there are none.
 */
public final class CompileScaling {
  private static final int SMALL = 10_000;
  private static final int LARGE = 100_000;

  private static final int ROUNDS = 3;

  private CompileScaling() {}

  public static void main(String[] arguments) {
    Benday benday = Benday.onClassPath();
    System.out.printf(
        Locale.ROOT, "%-10s %-9s %,9d %,9d  ratio%n", "device", "graph", SMALL, LARGE);
    for (String device : arguments.length == 0 ? List.of("cpu") : List.of(arguments)) {
      for (LargeGraph kind : LargeGraph.values()) {
        compare(benday, device, kind);
      }
    }
  }

  private static void compare(Benday benday, String device, LargeGraph kind) {
    Model small = kind.model(benday, SMALL);
    Model large = kind.model(benday, LARGE);
    millisToCompile(benday, device, small, LARGE / SMALL);
    double[] smallTimes = new double[ROUNDS];
    double[] largeTimes = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      smallTimes[round] = millisToCompile(benday, device, small, LARGE / SMALL);
      largeTimes[round] = millisToCompile(benday, device, large, 1);
    }
    System.out.printf(
        Locale.ROOT,
        "%-10s %-9s %6.0f ms %6.0f ms  %5.1f%n",
        device,
        kind.name().toLowerCase(Locale.ROOT).replace('_', '-'),
        median(smallTimes),
        median(largeTimes),
        median(largeTimes) / median(smallTimes));
  }

  /**
   * Returns a mean. Both sizes compile as many nodes in all, so both pay for garbage collection.
   */
  private static double millisToCompile(Benday benday, String device, Model model, int times) {
    SessionOptions options = SessionOptions.defaults().withDevice(device);
    System.gc();
    long start = System.nanoTime();
    for (int count = 0; count < times; count++) {
      try (InferenceSession session = benday.inference(model, options)) {
        session.prepare(Map.of());
      }
    }
    return (System.nanoTime() - start) / 1e6 / times;
  }
}
