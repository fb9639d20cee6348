package io.benday.itests;

import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;

import io.benday.session.Benday;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.inject.Inject;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/**
 * The base of tests that run under both hosts. A public JUnit 4 class {@code FooTest} that extends
 * it runs on the class path. This line runs the same tests in Felix, on the distribution's jars:
 *
 * <pre>{@code @RunWith(PaxExam.class) public class FooIT extends FooTest {}}</pre>
 *
 * <p>Such tests can use what the bundles export, and AssertJ.
 */
@ExamReactorStrategy(PerClass.class)
public abstract class Hosted {
  private static final String[] ASSERTJ = {
    "org.assertj.core.api",
    "org.assertj.core.api.iterable",
    "org.assertj.core.data",
    "org.assertj.core.groups"
  };

  @Inject private Benday service;

  /** Returns the runtime of the host that the test is in. */
  protected final Benday benday() {
    return FrameworkUtil.getBundle(getClass()) == null ? ClassPath.BENDAY : service;
  }

  /** Is loaded only outside Felix. */
  private static final class ClassPath {
    static final Benday BENDAY = Benday.onClassPath();
  }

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
    options.add(systemPackages(ASSERTJ));
    options.add(junitBundles());
    launcher.forEach((name, value) -> options.add(frameworkProperty(name.toString()).value(value)));
    Checkout.bundles().forEach(jar -> options.add(bundle(jar.toUri().toString())));
    return options.toArray(Option[]::new);
  }
}
