package io.benday.loader.osgi;

import io.benday.error.InvalidInputException;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins;
import io.benday.plugin.Origin;
import io.benday.session.Benday;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The plug-ins of an OSGi framework. It makes one change at a time. */
@Component(service = Plugins.class, immediate = true)
public final class FrameworkPlugins implements Plugins {
  private final Bundles bundles;
  private final Starter starter;
  private final List<Origin> builtIn;
  private final Set<WatchedFolder> watched = ConcurrentHashMap.newKeySet();
  private volatile boolean isClosed;

  @Activate
  public FrameworkPlugins(BundleContext context, @Reference Benday benday) {
    this(context, benday, List.of());
  }

  /**
   * Serves a framework that is embedded in an application.
   *
   * @param builtIn the bundles on the application's class path, which cannot change
   */
  public FrameworkPlugins(BundleContext context, Benday benday, List<Origin> builtIn) {
    bundles = new Bundles(context);
    starter = new Starter(benday);
    this.builtIn = List.copyOf(builtIn);
  }

  /** Stops watching every folder, and refuses all later calls. */
  @Deactivate
  public void close() {
    watched.forEach(WatchedFolder::close);
    isClosed = true;
  }

  @Override
  public Plugin install(Path jar) {
    return installAll(List.of(jar)).getFirst();
  }

  @Override
  public List<Plugin> installAll(List<Path> jars) {
    try {
      return installOrRefuse(jars);
    } catch (Refusal refusal) {
      throw refusal.forUser();
    }
  }

  synchronized List<Plugin> installOrRefuse(List<Path> paths) throws Refusal {
    requireOpen();
    List<PluginJar> jars = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path path : paths) {
      if (!seen.add(path.toAbsolutePath().normalize())) {
        continue;
      }
      PluginJar jar = PluginJar.read(path);
      Optional<String> whyFixed = whyFixed(jar.name());
      if (whyFixed.isPresent()) {
        throw jar.refusal("that bundle cannot be updated here: " + whyFixed.get(), null);
      }
      jars.add(jar);
    }
    new Installation(bundles, starter, jars).run();
    return jars.stream().map(jar -> new Plugin(jar.origin, true)).toList();
  }

  @Override
  public synchronized void uninstall(String name) {
    Bundle bundle = changeable(name, "uninstalled");
    Requirements without =
        new Requirements(bundles.all().stream().filter(other -> !other.equals(bundle)).toList());
    for (Bundle dependent : bundles.dependentsOf(List.of(bundle))) {
      Optional<BundleRequirement> unmet = without.firstUnmet(dependent);
      if (unmet.isPresent()) {
        throw new InvalidInputException(
            "bundle %s cannot be uninstalled: bundle %s needs its %s; uninstall that first"
                .formatted(name, Bundles.originOf(dependent), Requirements.describe(unmet.get())));
      }
    }
    Bundles.remove(bundle);
    bundles.refresh(List.of(bundle));
  }

  @Override
  public synchronized void stop(String name) {
    Bundles.stop(changeable(name, "stopped"));
  }

  @Override
  public synchronized void start(String name) {
    requireOpen();
    if (isBuiltIn(name)) {
      return;
    }
    Bundle bundle = installed(name);
    String failed = "bundle " + Bundles.originOf(bundle) + " cannot start: ";
    try {
      bundle.start();
    } catch (BundleException e) {
      Bundles.stop(bundle);
      Requirements requirements = new Requirements(bundles.all());
      String why =
          requirements.firstUnmet(bundle).map(requirements::explain).orElse(Starter.explain(e));
      throw new InvalidInputException(failed + why, Refusal.detached(e));
    }
    Optional<String> fault = starter.awaitArrival(bundle);
    if (fault.isPresent()) {
      Bundles.stop(bundle);
      throw new InvalidInputException(failed + fault.get());
    }
  }

  @Override
  public List<Plugin> list() {
    requireOpen();
    return Stream.concat(
            builtIn.stream().map(origin -> new Plugin(origin, true)),
            bundles.all().stream()
                .map(it -> new Plugin(Bundles.originOf(it), it.getState() == Bundle.ACTIVE)))
        .sorted(Comparator.comparing(plugin -> plugin.origin().bundle()))
        .toList();
  }

  @Override
  public Watch watch(Path folder, Listener listener) {
    requireOpen();
    WatchedFolder watch = new WatchedFolder(folder, new FolderPlugins(this, listener));
    watch.start();
    watched.add(watch);
    return () -> {
      watch.close();
      watched.remove(watch);
    };
  }

  private void requireOpen() {
    if (isClosed) {
      throw new IllegalStateException("the host of these plug-ins is closed");
    }
  }

  private Bundle changeable(String name, String change) {
    requireOpen();
    Optional<String> whyFixed = whyFixed(name);
    if (whyFixed.isPresent()) {
      throw new InvalidInputException(
          "bundle %s cannot be %s: %s".formatted(name, change, whyFixed.get()));
    }
    return installed(name);
  }

  private Optional<String> whyFixed(String name) {
    if (isBuiltIn(name)) {
      return Optional.of(
          "it is on the application's class path; take it off, and install it as a plug-in");
    }
    return bundles
        .named(name)
        .filter(bundles::isEssential)
        .map(_ -> "the runtime cannot do without it; change its jar, and start the process again");
  }

  private boolean isBuiltIn(String name) {
    return builtIn.stream().anyMatch(origin -> origin.bundle().equals(name));
  }

  private Bundle installed(String name) {
    return bundles.named(name).orElseThrow(() -> noSuchBundle(name));
  }

  private InvalidInputException noSuchBundle(String name) {
    List<String> alike =
        list().stream()
            .map(plugin -> plugin.origin().bundle())
            .filter(other -> !name.isEmpty() && other.contains(name))
            .toList();
    return new InvalidInputException(
        "no bundle is named '%s'; %s"
            .formatted(
                name,
                alike.isEmpty()
                    ? "give a symbolic name from the list of plug-ins"
                    : "did you mean " + String.join(" or ", alike) + "?"));
  }
}
