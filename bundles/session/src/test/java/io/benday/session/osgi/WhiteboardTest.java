package io.benday.session.osgi;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.plugin.Extension;
import io.benday.plugin.Origin;
import io.benday.plugin.Registry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.felix.framework.FrameworkFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.launch.Framework;

/** Plays the part of Declarative Services, which registers an active bundle's services in turn. */
@Timeout(120)
class WhiteboardTest {
  private record Named(String name) implements Extension {}

  private Framework framework;
  private Whiteboard whiteboard;

  @BeforeEach
  void startFramework(@TempDir Path storage) throws Exception {
    framework =
        new FrameworkFactory()
            .newFramework(
                Map.of(
                    Constants.FRAMEWORK_STORAGE,
                    storage.toString(),
                    Constants.FRAMEWORK_BOOTDELEGATION,
                    "io.benday.*",
                    Constants.FRAMEWORK_BUNDLE_PARENT,
                    Constants.FRAMEWORK_BUNDLE_PARENT_FRAMEWORK,
                    Whiteboard.UPDATE_TIMEOUT,
                    "500",
                    "felix.service.urlhandlers",
                    "false"));
    framework.start();
    whiteboard = Whiteboard.open(framework.getBundleContext(), Registry.of(List.of()));
  }

  @AfterEach
  void stopFramework() throws Exception {
    whiteboard.close();
    framework.stop();
    framework.waitForStop(0);
  }

  private Bundle install(String name, String components) throws Exception {
    Manifest manifest = new Manifest();
    Map.of(
            "Manifest-Version", "1.0",
            "Bundle-ManifestVersion", "2",
            "Bundle-SymbolicName", name,
            "Bundle-Version", "1.2.3",
            "Service-Component", components)
        .forEach(manifest.getMainAttributes()::putValue);
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    new JarOutputStream(jar, manifest).close();
    return framework
        .getBundleContext()
        .installBundle(name, new ByteArrayInputStream(jar.toByteArray()));
  }

  private static void register(Bundle bundle, String name, int ranking) {
    bundle
        .getBundleContext()
        .registerService(
            Extension.class,
            new Named(name),
            FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, ranking)));
  }

  private void on(int eventType, Consumer<Bundle> action) {
    SynchronousBundleListener listener =
        event -> {
          if (event.getType() == eventType) {
            action.accept(event.getBundle());
          }
        };
    framework.getBundleContext().addBundleListener(listener);
  }

  @Test
  void aBundlesServicesEnterAndLeaveTogether() throws Exception {
    List<Integer> sizes = new ArrayList<>();
    on(
        BundleEvent.STARTED,
        bundle -> {
          register(bundle, "low", 0);
          sizes.add(whiteboard.benday().registry().entries().size());
          register(bundle, "high", 7);
          sizes.add(whiteboard.benday().registry().entries().size());
        });
    on(BundleEvent.STOPPING, _ -> sizes.add(whiteboard.benday().registry().entries().size()));
    Bundle bundle = install("acme", "a.xml,b.xml");
    bundle.start();
    Origin origin = new Origin("acme", "1.2.3");
    assertThat(whiteboard.benday().registry().entries())
        .containsExactly(
            new Registry.Entry(new Named("high"), origin, 7),
            new Registry.Entry(new Named("low"), origin, 0));
    bundle.stop();
    assertThat(sizes).containsExactly(0, 2, 0);
  }

  @Test
  void aComponentThatNeverRegistersDoesNotHoldItsBundleBack() throws Exception {
    on(BundleEvent.STARTED, bundle -> register(bundle, "only", 0));
    install("acme", "a.xml,b.xml").start();
    while (whiteboard.benday().registry().entries().isEmpty()) {
      Thread.sleep(1);
    }
    assertThat(whiteboard.benday().registry().all(Extension.class))
        .containsExactly(new Named("only"));
  }

  @Test
  void aBundleThatIsExpectedBackIsGivenUpInTheEnd() throws Exception {
    on(BundleEvent.STARTED, bundle -> register(bundle, "only", 0));
    Bundle bundle = install("acme", "a.xml");
    bundle.start();
    assertThat(whiteboard.benday().registry().entries()).hasSize(1);
    bundle.stop(Bundle.STOP_TRANSIENT);
    assertThat(whiteboard.benday().registry().entries()).isEmpty();
  }

  @Test
  void anUnrelatedBundleLeavesTheSnapshotAsItIs() throws Exception {
    Registry before = whiteboard.benday().registry();
    install("other", "a.xml").start();
    assertThat(whiteboard.benday().registry()).isSameAs(before);
  }
}
