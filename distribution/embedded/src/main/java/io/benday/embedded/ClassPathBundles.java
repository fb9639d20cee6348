package io.benday.embedded;

import io.benday.error.InvalidInputException;
import io.benday.plugin.Origin;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.osgi.framework.Constants;

/**
 * The jars of the class path that plug-ins share with the application.
 *
 * @param benday Benday's own bundles
 * @param exports their Export-Package headers, and those of the libraries that plug-ins may count
 *     on
 */
record ClassPathBundles(List<Origin> benday, List<String> exports) {
  private static final Set<String> LIBRARIES =
      Set.of(
          "slf4j.api",
          "org.osgi.service.component",
          "org.osgi.util.promise",
          "org.osgi.util.function");

  static ClassPathBundles of(ClassLoader loader) throws IOException {
    List<Origin> benday = new ArrayList<>();
    List<String> exports = new ArrayList<>();
    for (URL manifest : Collections.list(loader.getResources(JarFile.MANIFEST_NAME))) {
      Attributes headers = read(manifest);
      String name = valueOf(headers, Constants.BUNDLE_SYMBOLICNAME).split(";", 2)[0].strip();
      String packages = valueOf(headers, Constants.EXPORT_PACKAGE);
      boolean isOurs = name.startsWith("io.benday.");
      if (isOurs) {
        benday.add(new Origin(name, valueOf(headers, Constants.BUNDLE_VERSION)));
      }
      if ((isOurs || LIBRARIES.contains(name)) && !packages.isEmpty()) {
        exports.add(packages);
      }
    }
    if (benday.isEmpty()) {
      throw new InvalidInputException(
          "the manifests of Benday's jars, which say what plug-ins may use, are not on the class"
              + " path; ship those jars whole, and do not merge them into one");
    }
    return new ClassPathBundles(benday, exports);
  }

  private static Attributes read(URL manifest) {
    try (InputStream in = manifest.openStream()) {
      return new Manifest(in).getMainAttributes();
    } catch (IOException _) {
      return new Attributes(); // Some other library's flaw is no concern of ours.
    }
  }

  private static String valueOf(Attributes headers, String name) {
    return Objects.requireNonNullElse(headers.getValue(name), "");
  }
}
