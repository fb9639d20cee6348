package io.benday.itests.plugins;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.itests.Checkout;
import io.benday.itests.Hosted;
import io.benday.session.InferenceSession;
import io.benday.session.Profile;
import io.benday.session.SessionOptions;
import io.benday.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.junit.After;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** The base of tests that install the jars of {@code examples/plugins} in Felix. */
public abstract class WithExamples extends Hosted {
  static final Model STAR_RELU =
      model(
          """
          input x: float32[3]
          variable scale: float32[] = [2]
          variable bias: float32[] = [-1]
          y = com.example::StarRelu@1(x, scale, bias)
          output y
          """);
  static final Tensor X = Tensor.of(new float[] {-2, 0.5f, 3});
  static final Tensor Y = Tensor.of(new float[] {-1, -0.5f, 17});

  @Inject private BundleContext context;
  private final List<Bundle> installed = new ArrayList<>();

  @After
  public void uninstallExamples() throws BundleException {
    for (Bundle bundle : installed) {
      bundle.uninstall();
    }
  }

  final void install(String example) throws BundleException {
    installed.add(context.installBundle(Checkout.examplePlugin(example).toUri().toString()));
    installed.getLast().start();
  }

  final Profile profile(Model model, String device) {
    try (InferenceSession session = benday().inference(model, on(device))) {
      return session.profile(Map.of("x", X));
    }
  }

  static SessionOptions on(String device) {
    return SessionOptions.defaults().withDevice(device);
  }

  static Model model(String text) {
    return Model.of(GraphText.parse(text));
  }
}
