package io.benday.loader.osgi;

import io.benday.internal.plugin.Log;
import io.benday.loader.osgi.Refusal.Until;
import io.benday.plugin.Origin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/** One change that installs and updates some bundles: all of them, or none. */
final class Installation {
  private static final String LOCATION = "plugin:";

  /** A bundle as it was before its update. */
  private static final class Backup {
    final Origin origin;
    final boolean wasActive;
    final byte[] jar;

    Backup(Bundle bundle) throws IOException {
      origin = Bundles.originOf(bundle);
      wasActive = bundle.getState() == Bundle.ACTIVE;
      jar = Bundles.jarOf(bundle);
    }
  }

  private final Bundles bundles;
  private final Starter starter;
  private final List<PluginJar> jars;
  private final Map<PluginJar, Bundle> replaced = new LinkedHashMap<>();
  private final Map<PluginJar, Bundle> added = new LinkedHashMap<>();
  private final Map<Bundle, Backup> backups = new LinkedHashMap<>();

  Installation(Bundles bundles, Starter starter, List<PluginJar> jars) {
    this.bundles = bundles;
    this.starter = starter;
    this.jars = jars;
  }

  void run() throws Refusal {
    refuseTwins();
    jars.forEach(jar -> bundles.named(jar.name()).ifPresent(old -> replaced.put(jar, old)));
    boolean isDone = false;
    try {
      if (replaced.isEmpty()) {
        add();
        Rehearsal.check(bundles, added, Map.of());
      } else {
        rehearseWithStandIns();
        add();
        update();
      }
      start();
      isDone = true;
    } catch (Refusal refusal) {
      throw sayingWhatStays(refusal);
    } finally {
      if (!isDone) {
        rollBack();
      }
    }
  }

  private void refuseTwins() throws Refusal {
    Map<String, PluginJar> byName = new HashMap<>();
    for (PluginJar jar : jars) {
      PluginJar twin = byName.put(jar.name(), jar);
      if (twin != null) {
        PluginJar older = jar.version().compareTo(twin.version()) < 0 ? jar : twin;
        PluginJar newer = older.equals(jar) ? twin : jar;
        throw older.refusal(
            Until.ITS_TWIN_GOES, newer.path + " holds the same bundle; keep only one of them");
      }
    }
  }

  private void rehearseWithStandIns() throws Refusal {
    try (StandIns standIns = new StandIns(bundles, List.copyOf(replaced.values()))) {
      Map<PluginJar, Bundle> arriving = new LinkedHashMap<>();
      for (PluginJar jar : jars) {
        try {
          arriving.put(jar, standIns.install(jar));
        } catch (BundleException e) {
          if (e.getType() == BundleException.DUPLICATE_BUNDLE_ERROR) {
            // This framework allows no twins, so a faulty update can only be rolled back.
            return;
          }
          throw jar.refusal(Starter.explain(e), e);
        }
      }
      Rehearsal.check(bundles, arriving, replaced);
    }
  }

  private void add() throws Refusal {
    for (PluginJar jar : jars) {
      try {
        if (!replaced.containsKey(jar)) {
          added.put(jar, bundles.context.installBundle(LOCATION + jar.name(), jar.open()));
        }
      } catch (BundleException e) {
        throw jar.refusal(Starter.explain(e), e);
      }
    }
  }

  private void update() throws Refusal {
    for (Map.Entry<PluginJar, Bundle> update : replaced.entrySet()) {
      Bundle bundle = update.getValue();
      try {
        backups.put(bundle, new Backup(bundle));
        // Left active, it would be restarted twice: by the update and by the refresh.
        Bundles.pause(bundle);
        bundle.update(update.getKey().open());
      } catch (BundleException e) {
        throw update.getKey().refusal(Starter.explain(e), e);
      } catch (IOException e) {
        throw update.getKey().refusal("the installed version cannot be backed up: " + e, e);
      }
    }
    bundles.refresh(replaced.values());
  }

  private void start() throws Refusal {
    Map<PluginJar, Bundle> all = new LinkedHashMap<>(added);
    all.putAll(replaced);
    for (Map.Entry<PluginJar, Bundle> arrival : all.entrySet()) {
      try {
        arrival.getValue().start();
      } catch (BundleException e) {
        throw arrival.getKey().refusal(Starter.explain(e), e);
      }
    }
    for (Map.Entry<PluginJar, Bundle> arrival : all.entrySet()) {
      Optional<String> fault = starter.awaitArrival(arrival.getValue());
      if (fault.isPresent()) {
        // Declarative Services keeps a constructor's error to itself; this brings it out.
        Rehearsal.createExtensions(arrival.getKey(), arrival.getValue());
        throw arrival.getKey().refusal(fault.get(), null);
      }
    }
    all.values().forEach(Starter::warnIfIdle);
  }

  private Refusal sayingWhatStays(Refusal refusal) {
    for (Map.Entry<PluginJar, Bundle> update : replaced.entrySet()) {
      if (update.getKey().path.equals(refusal.jar)) {
        Backup backup = backups.get(update.getValue());
        Origin old = backup == null ? Bundles.originOf(update.getValue()) : backup.origin;
        return refusal.adding("The installed version, " + old.version() + ", stays");
      }
    }
    return refusal;
  }

  private void rollBack() {
    added.values().forEach(Bundles::remove);
    backups.forEach(
        (bundle, backup) -> {
          if (backup.wasActive) {
            Bundles.pause(bundle);
          } else {
            Bundles.stop(bundle);
          }
          restoring(bundle, () -> bundle.update(new ByteArrayInputStream(backup.jar)));
        });
    Collection<Bundle> changed = new ArrayList<>(added.values());
    changed.addAll(backups.keySet());
    bundles.refresh(changed);
    List<Bundle> wereActive =
        backups.entrySet().stream()
            .filter(entry -> entry.getValue().wasActive)
            .map(Map.Entry::getKey)
            .toList();
    wereActive.forEach(bundle -> restoring(bundle, bundle::start));
    wereActive.forEach(starter::awaitArrival);
  }

  private interface Step {
    void run() throws BundleException;
  }

  private static void restoring(Bundle bundle, Step step) {
    try {
      step.run();
    } catch (BundleException e) {
      Log.of(Installation.class)
          .warn("bundle " + Bundles.originOf(bundle) + " was not restored: " + Starter.explain(e));
    }
  }
}
