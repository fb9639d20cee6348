package io.benday.testkit;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;

/** How a device did in {@link DeviceCheck#conforms}: the cases that it passed, or declined. */
public final class Conformance {
  private static final int RUNS = 3;

  private final String device;
  private final List<String> passed = new ArrayList<>();
  private final Map<String, String> unsupported = new LinkedHashMap<>();

  private Conformance(String device) {
    this.device = device;
  }

  static Conformance of(Bench.Setup setup) {
    Conformance outcome = new Conformance(setup.device().name());
    Map<String, Throwable> wrong = new LinkedHashMap<>();
    for (Map.Entry<String, Consumer<Bench>> each : cases(setup).entrySet()) {
      try (Bench bench = new Bench(setup)) {
        each.getValue().accept(bench);
        outcome.passed.add(each.getKey());
      } catch (UnsupportedModelException e) {
        outcome.unsupported.put(each.getKey(), String.valueOf(e.getMessage()));
      } catch (AssertionError | RuntimeException e) {
        wrong.put(each.getKey(), e);
      }
    }
    if (!wrong.isEmpty()) {
      throw outcome.failure(wrong);
    }
    if (outcome.passed.isEmpty()) {
      throw new AssertionError("nothing was checked. " + outcome);
    }
    return outcome;
  }

  /** Returns the names of the cases that the device ran, and got right. */
  public List<String> passed() {
    return Collections.unmodifiableList(passed);
  }

  /** Returns the device's reason for each case that it declined, by the case's name. */
  public Map<String, String> unsupported() {
    return Collections.unmodifiableMap(unsupported);
  }

  /** Checks that the device declined no case. */
  public Conformance andSupportsEverything() {
    if (!unsupported.isEmpty()) {
      throw new AssertionError(toString());
    }
    return this;
  }

  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(
            "device %s: %d passed, %d unsupported"
                .formatted(device, passed.size(), unsupported.size()));
    unsupported.forEach((name, why) -> text.append("\nUNSUPPORTED " + name + ": " + why));
    return text.toString();
  }

  private AssertionError failure(Map<String, Throwable> wrong) {
    StringBuilder text =
        new StringBuilder(
            "device %s: %d wrong, %d passed, %d unsupported"
                .formatted(device, wrong.size(), passed.size(), unsupported.size()));
    wrong.forEach((name, e) -> text.append("\nWRONG " + name + ": " + DeviceCheck.describe(e)));
    return new AssertionError(text.toString(), wrong.values().iterator().next());
  }

  private static Map<String, Consumer<Bench>> cases(Bench.Setup setup) {
    Map<String, Consumer<Bench>> cases = new LinkedHashMap<>();
    for (String text : graphs().split("\n\n", -1)) {
      Graph graph = GraphText.parse(text);
      Installed.require(graph, setup.ops());
      cases.put(graph.name(), bench -> runSeveralTimes(bench, graph));
    }
    cases.put("state is written back", bench -> new Contracts(bench).stateIsWrittenBack());
    cases.put("changed state is seen", bench -> new Contracts(bench).changedStateIsSeen());
    cases.put("plans share the state", bench -> new Contracts(bench).plansShareTheState());
    cases.put("cancellation", bench -> new Contracts(bench).aCancelledRunChangesNothing());
    cases.put("a failed run", bench -> new Contracts(bench).aFailedRunChangesNothing());
    cases.put("micro-batches", bench -> new Contracts(bench).microBatchesRunInOrder());
    cases.put("threads share a plan", bench -> new Contracts(bench).threadsShareAPlan());
    return cases;
  }

  private static void runSeveralTimes(Bench bench, Graph graph) {
    Samples samples = new Samples(graph, Map.of());
    Random random = new Random(1);
    Trial trial = bench.lower(graph, samples.draw(random));
    for (int run = 0; run < RUNS; run++) {
      trial.run(samples.draw(random));
    }
    trial.requireState("after " + RUNS + " runs");
  }

  private static String graphs() {
    try (InputStream in = Conformance.class.getResourceAsStream("conformance.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8)
          .replace("\r", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
