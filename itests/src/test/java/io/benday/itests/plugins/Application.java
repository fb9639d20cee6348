package io.benday.itests.plugins;

import io.benday.ir.GraphText;
import io.benday.ir.Model;
import io.benday.session.Benday;
import io.benday.session.InferenceSession;
import io.benday.session.SessionOptions;
import java.util.Arrays;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** An application's own component. {@link OwnFrameworkIT} has bnd pack it, from its annotations. */
@Component
public final class Application implements Supplier<String> {
  private static final String DENSE =
      """
      input x: float32[batch,2]
      constant w: float32[2,1] = [3, -1]
      h = MatMul(x, w)
      y = Relu(h)
      output y
      """;

  @Reference private Benday benday;

  @Override
  public String get() {
    Model model = Model.of(GraphText.parse(DENSE));
    try (InferenceSession session = benday.inference(model, SessionOptions.defaults())) {
      float[] y = session.run(new float[] {2, 1, 0, 4}, 2, 2).floats();
      return session.deviceName() + " " + Arrays.toString(y);
    }
  }
}
