package io.benday.embedded;

import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.ValueType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Properties;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A third party's op. Its jar says what it multiplies by, and where it goes wrong. */
public final class Scale implements OpDefinition, PlainKernel {
  private final Properties settings = new Properties();

  public Scale() throws IOException {
    try (InputStream in = Scale.class.getResourceAsStream("/scale.properties")) {
      settings.load(in);
    }
    failIn("constructor");
  }

  @Override
  public OpId id() {
    failIn("id");
    return new OpId("com.example", "Scale", 1);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.floating(0));
  }

  @Override
  public void evaluate(Invocation call) {
    int factor = Integer.parseInt(settings.getProperty("factor"));
    call.output(0).mapFrom(call.input(0), x -> factor * x);
  }

  private void failIn(String place) {
    if (place.equals(settings.getProperty("failsIn"))) {
      throw new Trouble(place);
    }
  }

  /** An error whose class is the plug-in's own. */
  public static final class Trouble extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Trouble(String place) {
      super("trouble in the " + place);
    }
  }

  public static final class Activator implements BundleActivator {
    @Override
    public void start(BundleContext context) {
      if (context.getBundle().getHeaders().get("Activator-Fails") != null) {
        throw new Trouble("activator");
      }
    }

    @Override
    public void stop(BundleContext context) {}
  }
}
