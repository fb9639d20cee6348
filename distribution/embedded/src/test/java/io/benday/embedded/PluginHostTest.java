package io.benday.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.benday.error.InvalidInputException;
import io.benday.error.UnsupportedModelException;
import io.benday.loader.Plugin;
import io.benday.op.OpDefinition;
import io.benday.plugin.Origin;
import io.benday.session.InferenceSession;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PluginHostTest extends Hosted {
  @Test
  void aSessionFollowsItsOpFromInstallToUninstall() throws Exception {
    assertThatThrownBy(this::factor).isInstanceOf(UnsupportedModelException.class);

    Path jar = write(Jar.scale(2));
    assertThat(plugins.install(jar)).isEqualTo(new Plugin(new Origin(Jar.SCALE, "2.0.0"), true));
    Files.delete(jar);
    try (InferenceSession session = host.benday().inference(MODEL)) {
      assertThat(factorIn(session)).isEqualTo(2);
      install(Jar.scale(3));
      assertThat(factorIn(session)).isEqualTo(3);
      assertThat(thirdParties()).containsExactly("com.example.scale 3.0.0");

      plugins.stop(Jar.SCALE);
      assertThat(plugins.list()).contains(new Plugin(new Origin(Jar.SCALE, "3.0.0"), false));
      assertThatThrownBy(() -> factorIn(session)).hasMessageContaining("Scale");
      plugins.start(Jar.SCALE);
      assertThat(factorIn(session)).isEqualTo(3);

      plugins.uninstall(Jar.SCALE);
      assertThat(thirdParties()).isEmpty();
      assertThatThrownBy(() -> factorIn(session)).hasMessageContaining("Scale");
    }
  }

  @Test
  void aRebuiltJarUpdatesThoughItsVersionIsTheSame() throws Exception {
    install(Jar.scale(2).with("Bundle-SymbolicName", Jar.SCALE + ";singleton:=true"));
    install(
        Jar.scale(5)
            .with("Bundle-SymbolicName", Jar.SCALE + ";singleton:=true")
            .with("Bundle-Version", "2.0.0"));

    assertThat(factor()).isEqualTo(5);
  }

  @Test
  void theHigherRankingWinsUntilItGoes() throws Exception {
    install(Jar.scale(7).with("Bundle-SymbolicName", "com.example.zealous").ranked(10));
    install(Jar.scale(2));
    assertThat(factor()).isEqualTo(7);

    plugins.uninstall("com.example.zealous");
    assertThat(factor()).isEqualTo(2);
  }

  @Test
  void classLoadersGoThoughASessionStays() throws Exception {
    install(Jar.scale(2));
    try (InferenceSession session = host.benday().inference(MODEL)) {
      factorIn(session);
      Reference<ClassLoader> first = loaderOfScale();
      install(Jar.scale(3));
      factorIn(session);
      Reference<ClassLoader> second = loaderOfScale();
      plugins.uninstall(Jar.SCALE);

      for (int tries = 0;
          tries < 100 && !(first.refersTo(null) && second.refersTo(null));
          tries++) {
        System.gc();
        Thread.sleep(20);
      }
      assertThat(first.get()).isNull();
      assertThat(second.get()).isNull();
    }
  }

  @Test
  void bundlesThatNeedEachOtherComeChangeAndGoTogether() throws Exception {
    plugins.installAll(List.of(write(Jar.scale(2).needingLibrary(1)), write(Jar.library(1))));
    Reference<ClassLoader> onOldLibrary = loaderOfScale();

    install(Jar.library(1));
    assertThat(loaderOfScale().get()).isNotSameAs(onOldLibrary.get());
    assertThatThrownBy(() -> install(Jar.library(2)))
        .hasMessageContainingAll("bundle com.example.scale 2.0.0 needs", "com.example.tools");
    assertThatThrownBy(() -> plugins.uninstall("com.example.library"))
        .hasMessageContainingAll("com.example.scale 2.0.0", "uninstall that first");
    assertThat(factor()).isEqualTo(2);

    plugins.installAll(List.of(write(Jar.library(2)), write(Jar.scale(3).needingLibrary(2))));
    assertThat(factor()).isEqualTo(3);
    plugins.uninstall(Jar.SCALE);
    plugins.uninstall("com.example.library");
    assertThat(thirdParties()).isEmpty();
  }

  @Test
  void theClassPathAndTheFrameworkCannotChange() {
    assertThatThrownBy(() -> plugins.stop("io.benday.ir"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("class path");
    assertThatThrownBy(() -> install(Jar.bundle("io.benday.ops.shape", 9)))
        .hasMessageContaining("class path");
    assertThatThrownBy(() -> plugins.uninstall("org.apache.felix.framework"))
        .hasMessageContaining("cannot do without");
    assertThatThrownBy(() -> plugins.stop("ops.shape"))
        .hasMessageContaining("did you mean io.benday.ops.shape?");
  }

  @Test
  void anApplicationMayShareItsOwnPackages() throws Exception {
    Path jar = write(Jar.scale(2).needingLibrary(1));
    Map<String, String> sharing =
        Map.of("org.osgi.framework.system.packages.extra", "com.example.tools;version=1");

    try (PluginHost other = PluginHost.start(sharing)) {
      other.plugins().install(jar);
      assertThat(other.benday().unsupported(MODEL)).isEmpty();
      assertThat(host.benday().unsupported(MODEL)).hasSize(1);
    }
  }

  @Test
  void aClosedHostKeepsTheClassPathAndRefusesChanges() throws Exception {
    install(Jar.scale(2));
    host.close();

    assertThat(host.benday().unsupported(MODEL)).hasSize(1);
    assertThat(host.benday().registry().find(OpDefinition.class, "Relu")).isPresent();
    assertThatThrownBy(() -> install(Jar.scale(2))).hasMessageContaining("closed");
  }

  private Reference<ClassLoader> loaderOfScale() {
    OpDefinition op =
        host.benday().registry().find(OpDefinition.class, "com.example::Scale").orElseThrow();
    return new WeakReference<>(op.getClass().getClassLoader());
  }
}
