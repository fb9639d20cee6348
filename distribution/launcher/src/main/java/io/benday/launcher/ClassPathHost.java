package io.benday.launcher;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.spi.ToolProvider;

/** Treats the bundles as plain jars of one class loader, which starts far sooner than Felix. */
final class ClassPathHost implements Host {
  private final URLClassLoader loader;

  ClassPathHost(List<Path> bundles) throws IOException {
    URL[] urls = new URL[bundles.size()];
    for (int index = 0; index < urls.length; index++) {
      urls[index] = bundles.get(index).toUri().toURL();
    }
    loader = new URLClassLoader(urls, ClassPathHost.class.getClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
  }

  @Override
  public ToolProvider commandLine() {
    // The JDK's own tools are providers too, and costly to create.
    return ServiceLoader.load(ToolProvider.class, loader).stream()
        .filter(provider -> loader.equals(provider.type().getClassLoader()))
        .map(ServiceLoader.Provider::get)
        .filter(tool -> tool.name().equals(TOOL_NAME))
        .findFirst()
        .orElseThrow(Host::noCommandLine);
  }

  /** Leaves the jars open, since a device's threads may load classes until the process ends. */
  @Override
  public void close() {}
}
