package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assert.assertArrayEquals;

import io.benday.device.Device;
import io.benday.error.BendayException;
import io.benday.itests.Hosted;
import io.benday.op.OpDefinition;
import io.benday.pass.Pattern;
import io.benday.pass.Transform;
import io.benday.plugin.Extension;
import io.benday.plugin.Registry;
import io.benday.session.SessionOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.After;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;

/** Stops and starts each bundle that offers an extension, under sessions that stay open. */
@RunWith(PaxExam.class)
public class RestartingIT extends Hosted {
  private static final float TOLERANCE = 1e-5f;

  private final Map<Workload, float[]> answers = new LinkedHashMap<>();

  @After
  public void closeSessions() {
    answers.keySet().forEach(Workload::close);
  }

  @Test
  public void noPatternIsNeeded() throws BundleException {
    keepOpen(Workload.inference("inference", benday(), on("cpu")));

    assertThat(restartEach(Pattern.class)).isEmpty();
  }

  @Test
  public void trainingIsRefusedWithoutATransformThatItNeeds() throws BundleException {
    keepOpen(Workload.training("training", benday(), on("reference").withAccumulation(2)));

    assertThat(restartEach(Transform.class))
        .containsExactly(
            "training without io.benday.transform.autodiff",
            "training without io.benday.transform.optimizer",
            "training without io.benday.transform.random.keys");
  }

  @Test
  public void aModelIsRefusedOnlyWithoutItsOwnOps() throws BundleException {
    keepOpen(Workload.inference("inference", benday(), on("reference")));

    assertThat(restartEach(OpDefinition.class))
        .containsExactly(
            "inference without io.benday.ops.elementwise",
            "inference without io.benday.ops.linear",
            "inference without io.benday.ops.norm",
            "inference without io.benday.ops.random",
            "inference without io.benday.ops.shape");
  }

  @Test
  public void aSessionMissesOnlyItsOwnDevice() throws BundleException {
    for (String device : List.of("cpu", "ipu-sim", "reference")) {
      keepOpen(Workload.training(device, benday(), on(device)));
    }

    assertThat(restartEach(Device.class))
        .containsExactly(
            "cpu without io.benday.device.cpu",
            "ipu-sim without io.benday.device.ipu.sim",
            "reference without io.benday.device.reference");
  }

  private static SessionOptions on(String device) {
    SessionOptions options = SessionOptions.defaults().withDevice(device);
    return device.equals("ipu-sim") ? options.with("tilesPerIpu", "4") : options;
  }

  private void keepOpen(Workload workload) {
    answers.put(workload, workload.answer().get());
  }

  /** Returns the workloads that were refused, with the bundles that were stopped then. */
  private Set<String> restartEach(Class<? extends Extension> kind) throws BundleException {
    List<Bundle> bundles =
        benday().registry().all(kind).stream()
            .map(extension -> FrameworkUtil.getBundle(extension.getClass()))
            .distinct()
            .toList();
    assertThat(bundles).hasSizeGreaterThan(2);
    Set<String> refusals = new TreeSet<>();
    for (Bundle bundle : bundles) {
      String name = bundle.getSymbolicName();
      List<String> before = offers();
      List<String> others = before.stream().filter(line -> !line.startsWith(name + " ")).toList();

      bundle.stop();
      try {
        assertThat(offers()).isEqualTo(others).hasSizeLessThan(before.size());
        refusedWithout(name).forEach(workload -> refusals.add(workload + " without " + name));
      } finally {
        bundle.start();
      }

      assertThat(offers()).isEqualTo(before);
      answers.forEach(
          (workload, answer) -> assertArrayEquals(name, answer, workload.answer().get(), 0));
    }
    return refusals;
  }

  /** Checks that all the others are still right. */
  private List<String> refusedWithout(String bundle) {
    List<String> refused = new ArrayList<>();
    answers.forEach(
        (workload, answer) -> {
          try {
            assertArrayEquals(bundle, answer, workload.answer().get(), TOLERANCE);
          } catch (BendayException e) {
            assertThat(e).hasMessageContaining("install").hasMessageNotContaining("java.lang");
            refused.add(workload.name());
          }
        });
    return refused;
  }

  private List<String> offers() {
    Registry registry = benday().registry();
    return registry.entries().stream()
        .map(entry -> entry.origin() + " " + entry.extension().getClass().getName())
        .toList();
  }
}
