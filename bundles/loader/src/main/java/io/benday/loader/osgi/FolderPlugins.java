package io.benday.loader.osgi;

import io.benday.error.InvalidInputException;
import io.benday.loader.Plugin;
import io.benday.loader.Plugins.Listener;
import io.benday.loader.osgi.Refusal.Until;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps the installed bundles in step with the jars of one folder. One thread uses it. */
final class FolderPlugins {
  private final FrameworkPlugins plugins;
  private final Listener listener;

  /** The bundle that each usable jar holds. Several jars may hold one. */
  private final Map<Path, String> bundleIn = new TreeMap<>();

  /** The jar that each bundle was installed from. */
  private final Map<String, Path> sourceOf = new TreeMap<>();

  /** The jars that another bundle's coming or going may let in. */
  private final Set<Path> waiting = new HashSet<>();

  /** What the listener was last told of a jar, so that a retry does not repeat it. */
  private final Map<Path, String> told = new HashMap<>();

  FolderPlugins(FrameworkPlugins plugins, Listener listener) {
    this.plugins = plugins;
    this.listener = listener;
  }

  /** Returns the jars whose going would matter. */
  Set<Path> jars() {
    return bundleIn.keySet();
  }

  void follow(List<Path> changed, List<Path> gone) {
    changed.forEach(told::remove);
    gone.forEach(bundleIn::remove);
    Set<Path> due = new TreeSet<>(changed);
    for (String bundle : abandoned()) {
      bundleIn.entrySet().stream()
          .filter(jar -> jar.getValue().equals(bundle))
          .reduce((_, last) -> last)
          .ifPresent(twin -> due.add(twin.getKey()));
    }
    install(due);
    if (uninstallAbandoned()) {
      install(new TreeSet<>());
    }
  }

  /** Installs as many as can be, together, since they may need each other. */
  private void install(Set<Path> due) {
    waiting.stream().filter(Files::exists).forEach(due::add);
    waiting.clear();
    List<Path> jars = new ArrayList<>(due);
    while (!jars.isEmpty()) {
      try {
        List<Plugin> installed = plugins.installOrRefuse(jars);
        for (int index = 0; index < jars.size(); index++) {
          String bundle = installed.get(index).origin().bundle();
          bundleIn.put(jars.get(index), bundle);
          sourceOf.put(bundle, jars.get(index));
        }
        installed.forEach(listener::installed);
        return;
      } catch (Refusal refusal) {
        jars.remove(refusal.jar);
        if (refusal.until == Until.OTHERS_CHANGE) {
          waiting.add(refusal.jar);
        } else if (refusal.until == Until.ITS_TWIN_GOES && refusal.bundle != null) {
          bundleIn.put(refusal.jar, refusal.bundle.bundle());
        }
        tell(refusal.jar, refusal.forUser());
      }
    }
  }

  /** Goes round again while that helps, as a library can go only after those that use it. */
  private boolean uninstallAbandoned() {
    boolean anyWent = false;
    while (true) {
      List<String> abandoned = abandoned();
      Map<Path, InvalidInputException> stuck = new LinkedHashMap<>();
      for (String bundle : abandoned) {
        uninstall(bundle).ifPresent(why -> stuck.put(sourceOf.get(bundle), why));
      }
      if (abandoned().size() == abandoned.size()) {
        stuck.forEach(this::tell);
        return anyWent;
      }
      anyWent = true;
    }
  }

  private Optional<InvalidInputException> uninstall(String bundle) {
    Optional<Plugin> plugin =
        plugins.list().stream().filter(it -> it.origin().bundle().equals(bundle)).findFirst();
    try {
      plugin.ifPresent(_ -> plugins.uninstall(bundle));
    } catch (InvalidInputException why) {
      return Optional.of(why);
    }
    sourceOf.remove(bundle);
    plugin.ifPresent(it -> listener.removed(new Plugin(it.origin(), false)));
    return Optional.empty();
  }

  /** Returns the bundles whose jar has gone, or holds another bundle now. */
  private List<String> abandoned() {
    return sourceOf.entrySet().stream()
        .filter(source -> !source.getKey().equals(bundleIn.get(source.getValue())))
        .map(Map.Entry::getKey)
        .toList();
  }

  private void tell(Path jar, InvalidInputException why) {
    String message = String.valueOf(why.getMessage());
    if (!message.equals(told.put(jar, message))) {
      listener.refused(jar, why);
    }
  }
}
