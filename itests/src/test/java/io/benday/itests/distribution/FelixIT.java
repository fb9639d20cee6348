package io.benday.itests.distribution;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Hosted;
import io.benday.onnx.Onnx;
import io.benday.session.InferenceSession;
import io.benday.session.Loss;
import io.benday.session.Optimizer;
import io.benday.session.SessionOptions;
import io.benday.session.TrainingSession;
import io.benday.tensor.Tensor;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Boots the distribution's own jars in Felix, and uses them as another bundle would. */
@RunWith(PaxExam.class)
public class FelixIT extends Hosted {
  private static final String DENSE =
      """
      input x: float32[batch,2]
      constant w: float32[2,1] = [3, -1]
      h = MatMul(x, w)
      y = Relu(h)
      output y
      """;

  @Inject BundleContext context;

  private static Model dense() {
    return Onnx.read(Onnx.toBytes(Model.of(GraphText.parse(DENSE))));
  }

  @Test
  public void everyBundleIsActiveAndHoldsItsOwnClasses() {
    for (Bundle bundle : context.getBundles()) {
      assertEquals(bundle.getSymbolicName(), Bundle.ACTIVE, bundle.getState());
    }
    benday()
        .registry()
        .entries()
        .forEach(entry -> assertNotNull(FrameworkUtil.getBundle(entry.extension().getClass())));
  }

  @Test
  public void runsAModelOnEachDevice() {
    for (String device : List.of("cpu", "reference", "ipu-sim")) {
      SessionOptions options = SessionOptions.defaults().withDevice(device);
      try (InferenceSession session = benday().inference(dense(), options)) {
        float[] y = session.run(new float[] {2, 1, 0, 4}, 2, 2).floats();

        assertArrayEquals(device, new float[] {5, 0}, y, 0);
      }
    }
  }

  @Test
  public void trainsAStep() {
    Map<String, Tensor> batch =
        Map.of("x", Tensor.of(new float[] {2, 1}, 1, 2), "t", Tensor.of(new float[] {4}, 1, 1));
    try (TrainingSession session = benday().training(dense(), Loss.mse("t"), Optimizer.sgd(0.25))) {
      // The output is 5, so the loss is (5 - 4)^2 and the gradient 2 * (5 - 4) * [2, 1].
      assertEquals(1, session.step(batch).loss(), 0);
      assertArrayEquals(new float[] {2, -1.5f}, session.weights().get("w").toFloatArray(), 0);
    }
  }
}
