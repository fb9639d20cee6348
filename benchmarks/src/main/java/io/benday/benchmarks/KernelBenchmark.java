package io.benday.benchmarks;

import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Outputs;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Runs one {@link Kernel} on one thread, through a session. */
@State(Scope.Benchmark)
public class KernelBenchmark {
  @Param public Kernel kernel = Kernel.MATMUL_SQUARE;

  private @Nullable InferenceSession session;
  private Map<String, Tensor> feed = Map.of();

  @Setup
  public void open() {
    Model model = kernel.model();
    feed = Map.of("x", Kernel.noise(model.graph().value("x")));
    session = Benday.onClassPath().inference(model, SessionOptions.defaults().withThreads(1));
  }

  @Benchmark
  public Outputs run() {
    return Objects.requireNonNull(session).run(feed);
  }

  @TearDown
  public void close() {
    Objects.requireNonNull(session).close();
  }
}
