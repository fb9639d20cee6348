package io.benday.benchmarks;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks, and gives each kernel's speed as a share of the measured peak. */
public final class Kernels {
  private Kernels() {}

  /** The arguments are JMH's own, such as {@code -p kernel=ATTENTION}. */
  public static void main(String[] arguments) throws RunnerException, CommandLineOptionException {
    OptionsBuilder options = new OptionsBuilder();
    options
        .parent(new CommandLineOptions(arguments))
        .forks(1)
        .jvmArgsAppend("--sun-misc-unsafe-memory-access=allow")
        .warmupIterations(8)
        .warmupTime(TimeValue.milliseconds(500))
        .measurementIterations(20)
        .measurementTime(TimeValue.milliseconds(100))
        .verbosity(VerboseMode.SILENT)
        .shouldFailOnError(true);
    double peak = Double.NaN;
    Map<String, Double> speeds = new LinkedHashMap<>();
    for (RunResult result : new Runner(options.build()).run()) {
      // The best iteration, since other work on the machine can only slow one down.
      double callsPerNanosecond = result.getPrimaryResult().getStatistics().getMax() / 1e9;
      String kernel = result.getParams().getParam("kernel");
      if (kernel == null) {
        peak = callsPerNanosecond * PeakBenchmark.operations();
      } else {
        speeds.put(kernel, callsPerNanosecond * Kernel.valueOf(kernel).operations);
      }
    }
    speeds.put("peak", peak);
    for (Map.Entry<String, Double> speed : speeds.entrySet()) {
      System.out.printf(
          Locale.ROOT,
          "%-16s %6.1f GFLOPS %4.0f%%%n",
          speed.getKey().toLowerCase(Locale.ROOT),
          speed.getValue(),
          100 * speed.getValue() / peak);
    }
  }
}
