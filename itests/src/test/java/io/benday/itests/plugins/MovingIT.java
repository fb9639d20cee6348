package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.device.Device;
import io.benday.error.RunFailedException;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.Map;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

@RunWith(PaxExam.class)
public class MovingIT extends MovingTest {
  @Inject BundleContext context;

  /** The session holds an option, {@code tilesPerIpu}, that leaves with the device. */
  @Test
  public void aSessionOutlivesTheDeviceThatItUses() throws Exception {
    Device device = benday().registry().find(Device.class, "ipu-sim").orElseThrow();
    Bundle bundle = FrameworkUtil.getBundle(device.getClass());
    try (TrainingSession session = training(OPTIONS.withDevice("ipu-sim"))) {
      for (int step = 0; step < STEPS / 2; step++) {
        session.step(batch(step));
      }
      Map<String, Tensor> before = session.state();

      bundle.uninstall();
      try {
        assertThatThrownBy(() -> session.step(batch(0)))
            .isInstanceOf(RunFailedException.class)
            .hasMessageContainingAll(
                "device 'ipu-sim' has left",
                bundle.getSymbolicName(),
                "move the session to cpu or reference");
        session.moveTo("cpu");
        assertThat(session.state()).containsOnlyKeys(before.keySet());
        session
            .state()
            .forEach(
                (name, data) ->
                    assertThat(data.bytes().mismatch(before.get(name).bytes()))
                        .as(name)
                        .isEqualTo(-1));
        for (int step = STEPS / 2; step < STEPS; step++) {
          session.step(batch(step));
        }
      } finally {
        context.installBundle(bundle.getLocation()).start();
      }
      assertEndsAsIfUnmoved(session, OPTIONS);
    }
  }
}
