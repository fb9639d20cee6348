package io.benday.testkit;

import io.benday.error.RunCancelledException;
import io.benday.error.RunFailedException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.tensor.DataType;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Checks what a plan and a backend promise beyond one run. The graphs need little but Add. */
final class Contracts {
  private static final int THREADS = 4;
  private static final int RUNS_A_THREAD = 25;
  private static final int MOST_CANCELLATION_POINTS = 200;

  private static final String STEP =
      """
      input x: float32[3]
      variable w: float32[3] = [1, 2, 3]
      state total: float32[3] = [10, 20, 30]
      next = Add(w, x)
      between = %s
      sum = Add(total, between)
      output sum
      update w = next
      update total = sum
      """;

  private static final String PLAIN_STEP = STEP.formatted("Add(next, next)");

  private final Bench bench;
  private final Random random = new Random(1);

  Contracts(Bench bench) {
    this.bench = bench;
  }

  void stateIsWrittenBack() {
    Subject step = new Subject(PLAIN_STEP);
    step.run();
    step.run();
    step.trial.requireState("after writeBack()");
    step.run();
    step.trial.requireState("after another run and writeBack()");
  }

  void changedStateIsSeen() {
    Subject step = new Subject(PLAIN_STEP);
    step.run();
    bench.put("w", Tensor.of(new float[] {-7, -8, -9}));
    step.run();
    step.trial.requireState("after stateChanged() and a run");
  }

  void plansShareTheState() {
    Subject step = new Subject(PLAIN_STEP);
    Subject reader =
        new Subject(
            "input x: float32[3]\nvariable w: float32[3] = [1, 2, 3]\ny = Add(w, x)\noutput y");
    for (int round = 0; round < 2; round++) {
      reader.run();
      step.run();
    }
  }

  /** Cancels at the device's first question, then at its second, until a run gets through. */
  void aCancelledRunChangesNothing() {
    Subject step = new Subject(PLAIN_STEP);
    step.run();
    for (int allowed = 0; allowed < MOST_CANCELLATION_POINTS; allowed++) {
      Map<String, Tensor> fed = step.draw();
      Lent context = new Lent(bench.state, allowed);
      List<Datum> results;
      try {
        results = step.trial.plan.run(step.trial.inputs(fed), context);
      } catch (RunCancelledException _) {
        step.trial.requireState("after a cancelled run, which must change nothing");
        continue;
      }
      if (allowed == 0 || context.wasCancelled()) {
        throw new AssertionError(
            "a cancelled run went on to its end; call checkCancelled() between nodes, on the run's"
                + " thread, and let its exception through");
      }
      step.trial.compare(results, step.trial.expect(fed));
      break;
    }
    step.run();
  }

  void aFailedRunChangesNothing() {
    Subject step = new Subject(STEP.formatted(new Tripwire().id().qualifiedName() + "(next)"));
    step.run();
    Tensor tripping = Tensor.filled(TensorType.of(DataType.FLOAT32, 3), Double.POSITIVE_INFINITY);
    try {
      step.trial.plan.run(List.of(tripping), new Lent(bench.state));
    } catch (RunFailedException _) {
      step.trial.requireState("after a failed run, which must change nothing");
      step.run();
      return;
    }
    throw new AssertionError("an op's kernel threw, but the run gave results");
  }

  void microBatchesRunInOrder() {
    Subject step = new Subject(PLAIN_STEP);
    List<Map<String, Tensor>> batches = List.of(step.draw(), step.draw(), step.draw());
    List<List<Datum>> results = new ArrayList<>();
    Lent context = new Lent(bench.state);
    step.trial.plan.runAll(
        batches.stream().map(step.trial::inputs).toList(), context, results::add);
    if (results.size() != batches.size() || !context.turns.containsAll(List.of(0, 1, 2))) {
      throw new AssertionError(
          "of 3 micro-batches, runAll() handed on %d and called turnTo() for %s"
              .formatted(results.size(), context.turns));
    }
    for (int index = 0; index < batches.size(); index++) {
      step.trial.compare(results.get(index), step.trial.expect(batches.get(index)));
    }
    step.trial.requireState("after runAll()");
  }

  void threadsShareAPlan() {
    Subject subject =
        new Subject(
            "input x: float32[4,256]\na = Add(x, x)\nb = Add(a, x)\ny = Add(b, a)\noutput y");
    List<Runnable> jobs = IntStream.range(0, THREADS).mapToObj(_ -> repeatedRuns(subject)).toList();
    try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
      CompletableFuture.allOf(
              jobs.stream()
                  .map(job -> CompletableFuture.runAsync(job, pool))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw new AssertionError("with " + THREADS + " runs at once: " + e.getMessage(), e);
    }
  }

  private Runnable repeatedRuns(Subject subject) {
    Trial trial = subject.trial;
    Map<String, Tensor> fed = subject.draw();
    List<Datum> expected = trial.expect(fed);
    return () -> {
      List<List<Datum>> results = new ArrayList<>();
      for (int run = 0; run < RUNS_A_THREAD; run++) {
        results.add(trial.plan.run(trial.inputs(fed), new Lent(bench.state)));
      }
      results.forEach(each -> trial.compare(each, expected));
    };
  }

  private final class Subject {
    final Samples samples;
    final Trial trial;

    Subject(String text) {
      Graph graph = GraphText.parse(text);
      samples = new Samples(graph, Map.of());
      trial = bench.lower(graph, samples.draw(random));
    }

    Map<String, Tensor> draw() {
      return samples.draw(random);
    }

    void run() {
      trial.run(draw());
    }
  }
}
