package io.benday.loader;

import io.benday.error.InvalidInputException;
import java.nio.file.Path;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Changes the plug-ins of a running runtime. When a method returns, every new run sees the change.
 * Safe for many threads. Under OSGi, the loader bundle publishes one as a service.
 *
 * <p>A plug-in is trusted code: it can do whatever the process can. A bundle is given by its
 * symbolic name, as {@link #list} has it. Once the host is closed, every method throws {@link
 * IllegalStateException}.
 */
@ProviderType
public interface Plugins {
  /**
   * Installs and starts a copy of a jar. If a bundle of its name is installed, this updates it.
   *
   * @throws InvalidInputException if the jar is faulty; what was installed before is then as it was
   */
  Plugin install(Path jar);

  /** As {@link #install}, for jars that may need each other. All are installed, or none. */
  List<Plugin> installAll(List<Path> jars);

  /**
   * Removes a bundle, once the runs that use it have ended or been cancelled.
   *
   * @throws InvalidInputException if there is no such bundle, or the runtime cannot do without it
   */
  void uninstall(String bundle);

  /**
   * Takes a bundle's extensions away as {@link #uninstall} does, but keeps it for {@link #start}.
   */
  void stop(String bundle);

  /**
   * Brings a stopped bundle's extensions back. An active bundle stays as it is.
   *
   * @throws InvalidInputException if there is no such bundle, or it cannot start; it then stays
   *     stopped
   */
  void start(String bundle);

  /** Returns the installed bundles, Benday's own too, sorted by name. */
  List<Plugin> list();

  /**
   * Keeps the jars of a folder installed, as they come, change and go. Those that are there now are
   * installed before this returns.
   */
  Watch watch(Path folder, Listener listener);

  /** A folder that is being watched. */
  @ProviderType
  interface Watch extends AutoCloseable {
    /** Stops watching. What was installed stays. */
    @Override
    void close();
  }

  /** Is told what happens in a watched folder, on the thread that watches it. */
  @ConsumerType
  interface Listener {
    /** Is told that a jar was installed, or has updated its bundle. */
    default void installed(Plugin plugin) {}

    /** Is told that a bundle was uninstalled, because its jar has left the folder. */
    default void removed(Plugin plugin) {}

    /** Is told why a jar was not installed. It is tried again when it changes. */
    void refused(Path jar, InvalidInputException why);
  }
}
