package io.benday.itests.distribution;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Checkout;
import io.benday.onnx.Onnx;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/** Boots the distribution's own jars in Felix, and uses them as another bundle would. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class FelixIT {
  private static final String DENSE =
      """
      input x: float32[batch,2]
      constant w: float32[2,1] = [3, -1]
      h = MatMul(x, w)
      y = Relu(h)
      output y
      """;

  @Inject Benday benday;
  @Inject BundleContext context;

  @Configuration
  public Option[] distribution() throws IOException {
    Properties launcher = new Properties();
    try (InputStream in = getClass().getResourceAsStream("/io/benday/launcher/felix.properties")) {
      launcher.load(in);
    }
    Object lent = launcher.remove(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA);
    // Pax Exam finds its own bundles through URL handlers, and they import SLF4J 1.
    launcher.remove("felix.service.urlhandlers");
    List<Option> options = new ArrayList<>();
    options.add(systemPackages(lent.toString(), "org.slf4j;version=1.7.36"));
    options.add(junitBundles());
    launcher.forEach((name, value) -> options.add(frameworkProperty(name.toString()).value(value)));
    Checkout.bundles().forEach(jar -> options.add(bundle(jar.toUri().toString())));
    return options.toArray(Option[]::new);
  }

  private static Model dense() {
    return Onnx.read(Onnx.toBytes(Model.of(GraphText.parse(DENSE))));
  }

  @Test
  public void everyBundleIsActiveAndHoldsItsOwnClasses() {
    for (Bundle bundle : context.getBundles()) {
      assertEquals(bundle.getSymbolicName(), Bundle.ACTIVE, bundle.getState());
    }
    benday
        .registry()
        .entries()
        .forEach(entry -> assertNotNull(FrameworkUtil.getBundle(entry.extension().getClass())));
  }

  @Test
  public void runsAModelOnEachDevice() {
    for (String device : List.of("cpu", "reference")) {
      SessionOptions options = SessionOptions.defaults().withDevice(device);
      try (InferenceSession session = benday.inference(dense(), options)) {
        float[] y = session.run(new float[] {2, 1, 0, 4}, 2, 2).floats();

        assertArrayEquals(device, new float[] {5, 0}, y, 0);
      }
    }
  }

  @Test
  public void trainsAStep() {
    Map<String, Tensor> batch =
        Map.of("x", Tensor.of(new float[] {2, 1}, 1, 2), "t", Tensor.of(new float[] {4}, 1, 1));
    try (TrainingSession session = benday.training(dense(), Loss.mse("t"), Optimizer.sgd(0.25))) {
      // The output is 5, so the loss is (5 - 4)^2 and the gradient 2 * (5 - 4) * [2, 1].
      assertEquals(1, session.step(batch).loss(), 0);
      assertArrayEquals(new float[] {2, -1.5f}, session.weights().get("w").toFloatArray(), 0);
    }
  }
}
