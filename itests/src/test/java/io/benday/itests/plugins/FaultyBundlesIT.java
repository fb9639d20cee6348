package io.benday.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.cpu.CpuKernel;
import io.benday.error.RunFailedException;
import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.BundleJar;
import io.benday.itests.Hosted;
import io.benday.op.OpDefinition;
import io.benday.pass.Transform;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import java.io.ByteArrayInputStream;
import javax.inject.Inject;
import org.junit.After;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** Bundles that start well, and fail when they are used. */
@RunWith(PaxExam.class)
public class FaultyBundlesIT extends Hosted {
  private static final String BLAMED = "of bundle com.example.faulty 1.2.3";
  private static final float[] X = {1, 2};

  @Inject private BundleContext context;
  private InferenceSession bystander;
  private Bundle faulty;

  @Before
  public void openAnotherSession() {
    bystander = open("Neg", "cpu");
    bystander.run(X, 2);
  }

  @After
  public void theOtherSessionCarriesOn() throws BundleException {
    try (InferenceSession other = bystander) {
      assertThat(other.run(X, 2).floats()).containsExactly(-1, -2);
    } finally {
      faulty.uninstall();
    }
  }

  private void install(Class<?> type, Class<?> service) throws BundleException {
    byte[] jar =
        new BundleJar("com.example.faulty", "1.2.3")
            .importing("io.benday.ir", "io.benday.op", "io.benday.pass")
            .importing("io.benday.tensor", "io.benday.cpu")
            .withClass(FaultyCode.class)
            .withComponent(type, service)
            .toBytes();
    faulty = context.installBundle("faulty", new ByteArrayInputStream(jar));
    faulty.start();
  }

  private InferenceSession open(String op, String device) {
    Model model = Model.of(GraphText.parse("input x: float32[2]\ny = " + op + "(x)\noutput y"));
    return benday().inference(model, SessionOptions.defaults().withDevice(device).withThreads(2));
  }

  @Test
  public void aKernelThatCannotLinkIsNotTheDevicesFault() throws BundleException {
    install(FaultyCode.Unlinked.class, OpDefinition.class);

    for (String device : new String[] {"cpu", "reference", "ipu-sim"}) {
      try (InferenceSession session = open("com.example::Unlinked", device)) {
        assertThatThrownBy(() -> session.run(X, 2))
            .isInstanceOf(RunFailedException.class)
            .hasMessageContainingAll(BLAMED, "NoClassDefFoundError")
            .hasMessageNotContaining("io.benday.device");
      }
    }
  }

  @Test
  public void aSessionRunsOnceTheKernelThatOverflowedHasGone() throws BundleException {
    install(FaultyCode.Bottomless.class, CpuKernel.class);

    try (InferenceSession session = open("Hardmax", "cpu")) {
      assertThatThrownBy(() -> session.run(X, 2))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("kernel Bottomless " + BLAMED, "StackOverflowError");

      faulty.stop();
      assertThat(session.run(X, 2).floats()).containsExactly(0, 1);
    }
  }

  @Test
  public void aTransformThatWritesACycleIsNamed() throws BundleException {
    install(FaultyCode.Knot.class, Transform.class);

    try (InferenceSession session = open("Hardmax", "cpu")) {
      assertThatThrownBy(() -> session.run(X, 2))
          .isInstanceOf(RunFailedException.class)
          .hasMessageContainingAll("transform Knot " + BLAMED, "cycle");
    }
  }
}
