package io.benday.compatibility;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import aQute.bnd.service.diff.Type;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Compares the APIs of two compiled checkouts. bnd would accept a break under a new major version;
 * we accept none.
 */
public final class ApiCheck {
  private ApiCheck() {}

  /** Takes the folders of the earlier checkout and the later, and exits with 1 on any fault. */
  public static void main(String[] folders) throws Exception {
    List<String> faults = faults(Path.of(folders[0]), Path.of(folders[1]));
    if (!faults.isEmpty()) {
      faults.forEach(fault -> System.err.println("error: " + fault));
      System.exit(1);
    }
    System.out.println("The API is compatible.");
  }

  static List<String> faults(Path earlier, Path later) throws Exception {
    try (Processor reporter = new Processor();
        Jar old = Api.of(earlier);
        Jar now = Api.of(later)) {
      return new Baseline(reporter, new DiffPluginImpl())
          .baseline(now, old, null).stream()
              .sorted(Comparator.comparing(info -> info.packageName))
              .flatMap(ApiCheck::faults)
              .toList();
    }
  }

  private static Stream<String> faults(Baseline.Info info) {
    Diff diff = info.packageDiff;
    if (diff.getDelta() == Delta.REMOVED || diff.getDelta() == Delta.MAJOR) {
      return breaks("", diff);
    }
    if (info.olderVersion != null
        && info.newerVersion.getMajor() != info.olderVersion.getMajor()
        && diff.getDelta() != Delta.ADDED) {
      return Stream.of(
          "%s has a new major version, which installed plug-ins would not import"
              .formatted(info.packageName));
    }
    return info.mismatch
        ? Stream.of(
            "%s has changed, so its @Version must be %s or more"
                .formatted(info.packageName, info.suggestedVersion))
        : Stream.empty();
  }

  /** Follows a major change down to its causes, such as "class a.B, method c(): removed". */
  private static Stream<String> breaks(String owner, Diff diff) {
    String name = owner + words(diff.getType()) + " " + diff.getName();
    if (diff.getDelta() != Delta.MAJOR) {
      return Stream.of(name + ": " + words(diff.getDelta()));
    }
    List<? extends Diff> changed =
        diff.getChildren().stream()
            .filter(child -> child.getType() != Type.VERSION)
            .filter(child -> child.getDelta().compareTo(Delta.MAJOR) >= 0)
            .toList();
    // Something added is the cause only where nothing else is: a method that plug-ins must write.
    List<? extends Diff> lost =
        changed.stream().filter(child -> child.getDelta() != Delta.ADDED).toList();
    String prefix = diff.getType() == Type.PACKAGE ? "" : name + ", ";
    return changed.isEmpty()
        ? Stream.of(name + ": changed")
        : (lost.isEmpty() ? changed : lost).stream().flatMap(child -> breaks(prefix, child));
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
