package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.UnsupportedModelException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Hosted;
import io.benday.itests.plugins.gain.GainJar;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.Outputs;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.io.ByteArrayInputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import javax.inject.Inject;
import org.junit.After;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/** Installs, updates and removes a third party's op while sessions are open. */
@RunWith(PaxExam.class)
public class LiveSwappingIT extends Hosted {
  private static final List<String> DEVICES = List.of("reference", "cpu", "ipu-sim");
  private static final int UPDATES = 100;
  private static final Tensor ONES = Tensor.of(new float[] {1, 1}, 1, 2);

  /** The version shows in a folded constant, and in two nodes that run. */
  private static final String THRICE =
      """
      input x: float32[batch,2]
      constant one: float32[1] = [1]
      folded = com.example::Gain@1(one)
      a = com.example::Gain@1(x)
      b = com.example::Gain@1(a)
      output folded
      output a
      output b
      """;

  private static final String WEIGHTED =
      """
      input x: float32[batch,2]
      constant w: float32[2] = [1, -1]
      h = Mul(x, w)
      y = com.example::Gain@1(h)
      output y
      """;

  @Inject BundleContext context;
  private Bundle gain;

  private void install(int version) throws BundleException {
    gain = context.installBundle("gain", new ByteArrayInputStream(GainJar.ofVersion(version)));
    gain.start();
  }

  @After
  public void uninstall() throws Exception {
    if (gain != null) {
      gain.uninstall();
      CountDownLatch refreshed = new CountDownLatch(1);
      context
          .getBundle(0)
          .adapt(FrameworkWiring.class)
          .refreshBundles(List.of(gain), _ -> refreshed.countDown());
      refreshed.await();
      gain = null;
    }
  }

  private static Model model(String text) {
    return Model.of(GraphText.parse(text));
  }

  private static SessionOptions on(String device) {
    return SessionOptions.defaults().withDevice(device).withThreads(2).with("tilesPerIpu", "4");
  }

  @Test
  public void aRefusedModelRunsAndTrainsEverywhereOnceItsBundleIsInstalled() throws Exception {
    Model model = model(WEIGHTED);
    assertThatThrownBy(() -> benday().inference(model))
        .isInstanceOf(UnsupportedModelException.class)
        .hasMessageContaining("op Gain of domain com.example at version 1");

    install(3);

    for (String device : DEVICES) {
      try (InferenceSession session = benday().inference(model, on(device))) {
        assertThat(session.run(ONES).floats()).as(device).containsExactly(3, -3);
      }
      try (TrainingSession session =
          benday().training(model, Loss.mse("t"), Optimizer.sgd(0.125), on(device))) {
        // y - t = [2, -4], so the loss is 10 and its gradient for w is 3 * [2, -4].
        assertThat(session.step(Map.of("x", ONES, "t", ONES)).loss()).as(device).isEqualTo(10);
        assertThat(session.weights().get("w").toFloatArray())
            .as(device)
            .containsExactly(0.25f, 0.5f);
      }
    }
  }

  @Test(timeout = 300_000)
  public void updatesFailNoRunAndMixNoVersionsAndLeaveNoClassLoader() throws Exception {
    install(1);
    List<Reference<ClassLoader>> loaders = new ArrayList<>();
    Set<Integer> seen = ConcurrentHashMap.newKeySet();
    AtomicBoolean done = new AtomicBoolean();
    try (InferenceSession shared = benday().inference(model(THRICE), on("cpu"));
        InferenceSession plain = benday().inference(model(THRICE), on("reference"));
        InferenceSession idle = benday().inference(model(THRICE), on("ipu-sim"));
        TrainingSession training =
            benday()
                .training(
                    model(WEIGHTED),
                    Loss.mse("t"),
                    Optimizer.sgd(0),
                    on("cpu").withAccumulation(2));
        ExecutorService threads = Executors.newFixedThreadPool(4)) {
      Profile kept = shared.profile(Map.of("x", ONES));
      assertThat(kept.nodes()).extracting(Profile.NodeTime::kernel).contains("GainOnCpu");
      List<Future<?>> runners = new ArrayList<>();
      for (IntSupplier run :
          List.<IntSupplier>of(
              () -> versionOf(shared),
              () -> versionOf(shared),
              () -> versionOf(plain),
              () -> versionOf(training))) {
        runners.add(
            threads.submit(
                () -> {
                  while (!done.get()) {
                    seen.add(run.getAsInt());
                  }
                }));
      }
      try {
        for (int version = 2; version <= UPDATES + 1; version++) {
          loaders.add(loaderOfGain());
          gain.update(new ByteArrayInputStream(GainJar.ofVersion(version)));
          while (!seen.contains(version) && runners.stream().noneMatch(Future::isDone)) {
            Thread.sleep(1);
          }
        }
      } finally {
        done.set(true);
      }
      for (Future<?> runner : runners) {
        runner.get();
      }
      assertThat(versionOf(idle)).isEqualTo(UPDATES + 1);
      assertThat(versionOf(shared)).isEqualTo(UPDATES + 1);
      loaders.add(loaderOfGain());

      uninstall();

      assertThat(survivors(loaders)).isZero();
      assertThatThrownBy(() -> shared.run(ONES)).isInstanceOf(UnsupportedModelException.class);
      install(7);
      assertThat(versionOf(shared)).isEqualTo(7);
      assertThat(versionOf(training)).isEqualTo(7);
      assertThat(kept.outputs().floats("a")).containsOnly(1);
    }
  }

  private Reference<ClassLoader> loaderOfGain() {
    return new WeakReference<>(gain.adapt(BundleWiring.class).getClassLoader());
  }

  private static long survivors(List<Reference<ClassLoader>> loaders) throws InterruptedException {
    long alive = loaders.size();
    for (int attempt = 0; attempt < 100 && alive > 0; attempt++) {
      System.gc();
      Thread.sleep(50);
      alive = loaders.stream().filter(loader -> !loader.refersTo(null)).count();
    }
    return alive;
  }

  private static int versionOf(InferenceSession session) {
    Outputs outputs = session.run(ONES);
    float version = outputs.floats("folded")[0];
    assertThat(outputs.floats("a")).containsOnly(version);
    assertThat(outputs.floats("b")).containsOnly(version * version);
    return (int) version;
  }

  /** The step's two micro-batches differ in size, so each has a plan of its own. */
  private static int versionOf(TrainingSession session) {
    float[] ones = new float[6];
    Arrays.fill(ones, 1);
    Tensor rows = Tensor.of(ones, 3, 2);
    float[] y = session.step(Map.of("x", rows, "t", rows)).floats("y");
    assertThat(y).containsExactly(y[0], -y[0], y[0], -y[0], y[0], -y[0]);
    return (int) y[0];
  }
}
