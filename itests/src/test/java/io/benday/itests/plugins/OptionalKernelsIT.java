package io.benday.itests.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.benday.plugin.Registry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.options.UrlProvisionOption;
import org.osgi.framework.BundleException;

/** Installs an op with a fast kernel and a vertex in a framework that has the API of neither. */
@RunWith(PaxExam.class)
public class OptionalKernelsIT extends WithExamples {
  /** The two libraries, and what needs them. */
  private static final String LEFT_OUT =
      ".*/benday-(cpu-api|tile|device-cpu|device-ipu-sim|cli)\\.jar";

  @Override
  @Configuration
  public Option[] distribution() throws IOException {
    return Arrays.stream(super.distribution())
        .filter(it -> !(it instanceof UrlProvisionOption jar && jar.getURL().matches(LEFT_OUT)))
        .toArray(Option[]::new);
  }

  @Test
  public void theOpWorksAndNothingIsLogged() throws BundleException {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream logged = new ByteArrayOutputStream();
    try (PrintStream log = new PrintStream(logged, true, UTF_8)) {
      System.setOut(log);
      System.setErr(log);
      install("star-relu");
      assertThat(profile(STAR_RELU, "reference").outputs().floats())
          .containsExactly(Y.toFloatArray());
    } finally {
      System.setOut(out);
      System.setErr(err);
    }

    assertThat(logged.toString(UTF_8)).isEmpty();
    Registry registry = benday().registry();
    assertThat(registry.faults()).isEmpty();
    assertThat(registry.entries())
        .filteredOn(entry -> entry.origin().bundle().equals("com.example.starrelu"))
        .extracting(entry -> entry.extension().name())
        .containsExactlyInAnyOrder("com.example::StarRelu", "FuseStarRelu");
  }
}
