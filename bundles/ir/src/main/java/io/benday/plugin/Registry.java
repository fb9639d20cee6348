package io.benday.plugin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The extensions that were installed at one moment. A compilation sees one such snapshot.
 * Immutable.
 */
public final class Registry {
  /**
   * One installed extension.
   *
   * @param ranking OSGi's service ranking: of two that offer the same thing, the higher wins
   */
  public record Entry(Extension extension, Origin origin, int ranking) {}

  /** A bundle that is left out whole, and why. */
  public record Fault(Origin origin, String problem) {
    @Override
    public String toString() {
      return "bundle " + origin + " is left out: " + problem;
    }
  }

  /** Never the order of arrival, which differs between hosts and between starts. */
  private static final Comparator<Entry> PRECEDENCE =
      Comparator.comparingInt(Entry::ranking)
          .reversed()
          .thenComparing(entry -> entry.origin().bundle())
          .thenComparing(entry -> entry.extension().getClass().getName());

  private final List<Entry> entries;
  private final List<Fault> faults;
  private final IdentityHashMap<Extension, Origin> origins = new IdentityHashMap<>();

  private Registry(List<Entry> entries, List<Fault> faults) {
    this.entries = entries;
    this.faults = faults;
    entries.forEach(entry -> origins.put(entry.extension(), entry.origin()));
  }

  /** Leaves out any bundle with an extension that cannot say its name or its options. */
  public static Registry of(Collection<Entry> entries) {
    return of(entries, List.of());
  }

  /** Also leaves out the bundles that a host has found faulty. */
  public static Registry of(Collection<Entry> entries, Collection<Fault> known) {
    Map<Origin, Fault> faults = new TreeMap<>(Comparator.comparing(Origin::toString));
    known.forEach(fault -> faults.putIfAbsent(fault.origin(), fault));
    List<Entry> sorted = entries.stream().sorted(PRECEDENCE).toList();
    for (Entry entry : sorted) {
      faultOf(entry).ifPresent(fault -> faults.putIfAbsent(fault.origin(), fault));
    }
    return new Registry(
        sorted.stream().filter(entry -> !faults.containsKey(entry.origin())).toList(),
        List.copyOf(faults.values()));
  }

  /** Every session asks every extension for these, so a failure in them would stop all sessions. */
  private static Optional<Fault> faultOf(Entry entry) {
    Extension extension = entry.extension();
    try {
      Objects.requireNonNull(extension.name(), "name() gave null");
      extension.options().forEach(Option::name);
      return Optional.empty();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      String problem = extension.getClass().getName() + " cannot say what it offers: " + e;
      return Optional.of(new Fault(entry.origin(), problem));
    }
  }

  /** Returns what {@link java.util.ServiceLoader} finds through a class loader. */
  public static Registry discover(ClassLoader loader) {
    return ClassPathScan.of(loader);
  }

  /** Returns a registry that also has this extension, ranked above all others. */
  public Registry with(Extension extension) {
    List<Entry> more = new ArrayList<>(entries);
    int top = entries.isEmpty() ? 0 : entries.getFirst().ranking();
    Origin origin = new Origin(extension.getClass().getName(), "0.0.0");
    more.add(new Entry(extension, origin, top == Integer.MAX_VALUE ? top : top + 1));
    return of(more, faults);
  }

  /** Returns the installed bundles that are left out as faulty. */
  public List<Fault> faults() {
    return faults;
  }

  /** Returns every entry, the highest ranked first. */
  public List<Entry> entries() {
    return entries;
  }

  /** Returns every extension of a kind, the highest ranked first. */
  public <T extends Extension> List<T> all(Class<T> kind) {
    return entries.stream().map(Entry::extension).filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Returns the highest-ranked extension of a kind for each name, sorted by name. */
  public <T extends Extension> List<T> winners(Class<T> kind) {
    Set<String> seen = new HashSet<>();
    return all(kind).stream()
        .filter(extension -> seen.add(extension.name()))
        .sorted(Comparator.comparing(Extension::name))
        .toList();
  }

  /** Returns the highest-ranked extension of a kind that has exactly that name. */
  public <T extends Extension> Optional<T> find(Class<T> kind, String name) {
    return all(kind).stream().filter(extension -> extension.name().equals(name)).findFirst();
  }

  /** Returns words that name an extension and its bundle, for a message that blames it. */
  public String describe(Extension extension) {
    Origin origin = origins.get(extension);
    return extension.name() + (origin == null ? "" : " of bundle " + origin);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Registry registry
            && entries.equals(registry.entries)
            && faults.equals(registry.faults));
  }

  @Override
  public int hashCode() {
    return entries.hashCode();
  }
}
